import { parseXml, XmlElement } from "@rgrove/parse-xml";
import { limitExceeded, limits } from "../../kernel/limits.js";
import { RECORD_BYTES, type Spend } from "../budget.js";
import { attempt, type Place } from "../fault.js";

const CLOSER_OF_OPENER: Readonly<Record<string, string>> = {
  "<!--": "-->",
  "<![CDATA[": "]]>",
  "<?": "?>",
  "<!": ">",
  '"': '"',
  "'": "'",
};

/** The root element. The parser expands no entities of the file's own and fetches nothing. */
export function parseXmlRoot(text: string, place: Place, spend: Spend): XmlElement {
  const { deepest, elements } = measure(text);
  if (deepest > limits.nestingDepth) {
    throw limitExceeded(`${place}: nesting depth`, deepest, limits.nestingDepth, "Use fewer groups within groups.");
  }
  spend(elements * RECORD_BYTES, place);
  // XML allows nothing before its declaration, but a map that is pasted into code has a line break there.
  const undeclared = text.replace(/^(\s*)<\?xml\s[^>]*>/, "$1");
  return attempt(
    () => parseXml(undeclared).root as XmlElement,
    place,
    (reason) => `the text is not valid XML: ${reason}. Fix it there, or restore it from a copy.`,
  );
}

export function childrenOf(element: XmlElement | undefined, ...names: string[]): XmlElement[] {
  const children = element?.children ?? [];
  return children.filter((child): child is XmlElement => child instanceof XmlElement && names.includes(child.name));
}

/** The parser recurses and builds a whole tree, so both its depth and its size are measured before it runs. */
function measure(text: string): { deepest: number; elements: number } {
  const inText = /<(?:!--|!\[CDATA\[|[?!/])?/g;
  const inTag = /["']|\/?>/g;
  let [depth, deepest, elements] = [0, 0, 0];
  let pattern = inText;
  for (let token = pattern.exec(text); token !== null; token = pattern.exec(text)) {
    const [mark] = token;
    let next = pattern.lastIndex;
    if (mark === "<") {
      deepest = Math.max(deepest, ++depth);
      elements++;
      pattern = inTag;
    } else if (mark in CLOSER_OF_OPENER) {
      next = text.indexOf(CLOSER_OF_OPENER[mark], next) + 1;
      if (next === 0) break;
    } else {
      if (mark !== ">") depth = Math.max(0, depth - 1);
      pattern = inText;
    }
    pattern.lastIndex = next;
  }
  return { deepest, elements };
}
