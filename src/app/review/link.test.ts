import fc from 'fast-check';
import { expect, it } from 'vitest';
import { packParcel, parcelInSvg, unpackParcel } from '../../formats/parcel';
import { Refusal } from '../../model/well-formed';
import { svgText } from '../../render/svg';
import { fragmentFor, parcelInFragment } from './link';

const anyText = fc.string({
  unit: fc.oneof(
    fc.constantFrom('<', '&quot;', '"', '\r\n', '</metadata>', '\ud800'),
    fc.string({ unit: 'binary', maxLength: 1 }),
  ),
});
const parcels = fc.record({ name: anyText, text: anyText, finding: anyText });

it('carries any text through a link and through an SVG', () =>
  fc.assert(
    fc.property(parcels, (parcel) => {
      const fragment = fragmentFor(parcel);
      expect(fragment).toMatch(/^#doc=[\w-]+$/);
      expect(parcelInFragment(fragment)).toEqual(parcel);
      expect(
        parcelInSvg(svgText({ title: parcel.name, width: 1, height: 1, background: '', groups: [], source: parcel })),
      ).toEqual(parcel);
    }),
  ));

it('never opens part of a link that was cut short', () =>
  fc.assert(
    fc.property(parcels, fc.nat(), (parcel, at) => {
      const fragment = fragmentFor(parcel);
      expect(() => parcelInFragment(fragment.slice(0, at % (fragment.length - 4)))).toThrow(Refusal);
    }),
  ));

it('opens format 1 as it was released, and refuses a newer one', () => {
  expect(
    parcelInFragment(
      '#doc=q1ZKyy_KTSxRsjLUUcpLzE1VslJK1MstKFLSUSpJrQCKK-UWJyv4WsfkpealAJlABlAqLTMvJTMvHShblJicqu-rX6FUCwA',
    ),
  ).toEqual({ name: 'a.mpr', text: 'msc M;\nendmsc;\n', finding: 'race/M/x' });
  expect(
    parcelInSvg('<svg><metadata id="mscope-source">{"format":1,"name":"a.mmd","text":"A-\\u003eB"}</metadata></svg>'),
  ).toEqual({ name: 'a.mmd', text: 'A->B' });
  expect(() => unpackParcel(packParcel({ format: 2, name: '', text: '' }), 'It')).toThrow(/newer mscope/);
});
