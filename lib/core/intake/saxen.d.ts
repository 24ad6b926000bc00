/** The part of saxen that we use. It ships no types. */
declare module "saxen" {
  type Decode = (text: string) => string;
  export class Parser {
    on(
      event: "openTag",
      listener: (name: string, getAttributes: () => Record<string, string>, decode: Decode) => void,
    ): this;
    on(event: "closeTag" | "text", listener: (value: string) => void): this;
    write(chunk: string): this;
    end(): void;
  }
}
