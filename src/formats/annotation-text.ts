// An annotation is one line of a comment in someone else's language, often inside Markdown or HTML. Whatever could end
// the comment, continue it, or pass for the edge of a diagram is written as `\u{hex}`.

const unsafe =
  /[\p{Cc}\u2028\u2029\uFFFD]|\p{Cs}|\\(?=u\{|\s*$)|(?<=['<])\/|\/(?=')|`(?=``)|%(?=%)|(?<=--)>|(?<=mscope):|@(?=start|end)|(?<=end(?:msc|instance)\s*);|\{(?=\{)|(?<=msc\s*)\{|(?<=sequence)D/giu;

export const escapeAnnotation = (text: string): string =>
  text.replace(unsafe, (character) => `\\u{${character.charCodeAt(0).toString(16)}}`);

export const unescapeAnnotation = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/\\u\{([\da-f]{1,4})\}/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** Makes a comment of an annotation's text. */
export type Commenter = (text: string) => string;
