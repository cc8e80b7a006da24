import type { Scope } from "./scope.js";

/** A string is inserted as text, never as markup. False and undefined are skipped. */
export type Child = Node | string | false | undefined;

type Tag = keyof HTMLElementTagNameMap;

const present = (children: Child[]): (Node | string)[] =>
  children.filter((child) => child !== false && child !== undefined);

/** Creates an element, given either its class names or its properties. */
export function el<Name extends Tag>(
  tag: Name,
  props: string | Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Name] {
  const element = document.createElement(tag);
  Object.assign(element, typeof props === "string" ? { className: props } : props);
  element.append(...present(children));
  return element;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...present(children));
}

/** Replaces the children only if they differ, so that a click in progress is not lost. */
export function setChildren(parent: Element, children: Element[]): void {
  const isSame =
    children.length === parent.children.length &&
    children.every((child, i) => child === parent.children[i]);
  if (!isSame) parent.replaceChildren(...children);
}

export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Adds an element to the page's main area until the scope closes. */
export function mount(element: Element, scope: Scope): void {
  document.querySelector("main")?.append(element);
  scope.defer(() => element.remove());
}

export function button(label: Child, onclick: () => void, className = ""): HTMLButtonElement {
  return el("button", { type: "button", className, onclick }, label);
}

export type Choice = readonly [value: string, label: string];

export function setOptions(
  select: HTMLSelectElement,
  choices: readonly Choice[],
  value: string,
): void {
  fill(select, ...choices.map(([value, label]) => el("option", { value }, label)));
  select.value = value;
}

export function field(label: string, ...controls: Child[]): HTMLElement {
  return el("label", "field", el("span", {}, label), ...controls);
}

export function swatch(color: string): HTMLElement {
  const element = el("i", "swatch");
  element.style.background = color;
  return element;
}

/** A bar that `setShare` fills. */
export const meter = (): HTMLElement => el("span", "meter");

export function setShare(element: HTMLElement, share: number): void {
  element.style.setProperty("--share", Math.min(Math.max(share, 0), 1).toFixed(3));
}

/**
 * Removes the focus from a control after it is used with the mouse, so that shortcut keys keep
 * working.
 */
export function blurAfterPointerUse(parent: HTMLElement): void {
  let isByPointer = false;
  const release = ({ type, target }: Event): void => {
    const isOpening = type === "click" && target instanceof HTMLSelectElement;
    // A text box needs the keyboard.
    if (target instanceof HTMLInputElement && target.type === "text") return;
    const focused = document.activeElement;
    if (isByPointer && !isOpening && focused instanceof HTMLElement && parent.contains(focused)) {
      focused.blur();
    }
  };
  parent.addEventListener("pointerdown", () => (isByPointer = true));
  parent.addEventListener("keydown", () => (isByPointer = false));
  parent.addEventListener("click", release);
  parent.addEventListener("change", release);
}

/** Whether a key press is for a form control or the browser, and so is not a shortcut. */
export function isTyping({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const isInForm = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
  return isInForm || ctrlKey || metaKey || altKey;
}
