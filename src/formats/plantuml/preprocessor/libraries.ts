// What mscope knows of PlantUML's libraries, none of which it fetches.

export const isAddress = (name: string): boolean => /^[a-z][a-z\d+]+:\/\//i.test(name);

/** Libraries define macros, icons and styles, and hold no messages. */
export const isLibrary = (name: string): boolean =>
  name.startsWith('<') ||
  (isAddress(name) &&
    /\/(?:plantuml-stdlib|[\w-]*(?:icons?|sprites)[\w-]*plantuml[\w-]*|plantuml-[\w-]*(?:icon|sprite)[\w-]*|(?:C4|Azure|Archimate)-PlantUML)\/|(?:theme|skin|style)s?(?![a-z])[^/]*$/i.test(
      name,
    ));

/** Which of C4's files this is, be it in the standard library, on the web or a copy. */
export const c4Part = (name: string): string | undefined =>
  /(?:^|[/<])(C4(?:_(?:Context|Container|Component|Dynamic|Deployment|Sequence))?)(?:\.puml)?>?$/i
    .exec(name)?.[1]
    .toLowerCase();

export const isForOtherKinds = (name: string): boolean => /awslib|aws-icons|azure|archimate/i.test(name);

const procedure = (name: string, needed: string, optional: string, body: string): string =>
  `!unquoted procedure ${name}(${needed}${optional.replace(/ ?(\w+)/g, ', $$$1=""')})\n${body}\n!endprocedure`;

const elements = (kinds: string[], optional: string): string[] =>
  kinds
    .flatMap((kind) => [kind, `${kind}_Ext`])
    .map((name) => procedure(name, '$alias, $label', optional, 'participant "$c4Name($alias, $label)" as $alias'));

const shapes = (kind: string): string[] => [kind, `${kind}Db`, `${kind}Queue`];

/** C4's sequence macros, reduced to the participants, boxes and messages that they stand for. */
export const c4Sequence = (): string =>
  [
    '!function $c4Name($alias, $label)\n!if $label == ""\n!return $alias\n!endif\n!return $label\n!endfunction',
    ...elements(['Person', ...shapes('System')], 'descr sprite tags link type baseShape'),
    ...elements(['Container', 'Component'].flatMap(shapes), 'techn descr sprite tags link baseShape'),
    procedure('Boundary', '$alias, $label', 'type tags link descr', 'box "$label"'),
    ...['Enterprise', 'System', 'Container'].map((kind) =>
      procedure(`${kind}_Boundary`, '$alias, $label', 'tags link descr', 'box "$label"'),
    ),
    procedure('Boundary_End', '', '', 'end box'),
    procedure(
      'Rel',
      '$from, $to, $label',
      'techn descr sprite tags link index rel',
      [
        '!if $rel == ""\n!$rel = "->"\n!endif',
        '!if $techn != ""\n!$label = $label + "\\n[" + $techn + "]"\n!endif',
        '$from $rel $to : $label',
      ].join('\n'),
    ),
  ].join('\n');

/** The calls of C4 that only change how the diagram looks. */
export const c4Styling =
  /^(?:(?:SHOW|HIDE|LAYOUT)_[A-Z_]+|Add\w*Tag|Update\w+|Set[A-Z]\w+|AddProperty|WithoutPropertyHeader|increment|setIndex)\(.*\)$/;
