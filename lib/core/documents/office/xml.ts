import { parseXml, XmlElement } from "@rgrove/parse-xml";

export function parseRoot(xml: Buffer): XmlElement {
  return parseXml(new TextDecoder().decode(xml)).root as XmlElement;
}

/** Without the namespace prefix, which a writer may choose freely. */
const stripPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

export const getName = (element: XmlElement): string => stripPrefix(element.name);

export function getChildren(element: XmlElement | undefined, name?: string): XmlElement[] {
  return (element?.children ?? []).filter(
    (child): child is XmlElement => child instanceof XmlElement && (!name || getName(child) === name),
  );
}

/** The first element at `path`, a list of child names. */
export function getChild(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return path.reduce((parent, name) => getChildren(parent, name)[0], element);
}

export function getAttribute(element: XmlElement | undefined, name: string): string | undefined {
  return Object.entries(element?.attributes ?? {}).find(([key]) => stripPrefix(key) === name)?.[1];
}

/** The outermost descendants with one of `names`, in document order. */
export function findElements(element: XmlElement | undefined, ...names: string[]): XmlElement[] {
  return getChildren(element).flatMap((child) =>
    names.includes(getName(child)) ? child : findElements(child, ...names),
  );
}

export function indexElements(elements: XmlElement[], key: string): Map<string | undefined, XmlElement> {
  return new Map(elements.map((element) => [getAttribute(element, key) ?? "", element]));
}
