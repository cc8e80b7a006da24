import type { v1 } from "@broadside/client";

import { button, el, field, fill, setOptions, swatch, type Choice } from "../page/dom.js";
import { thicknessColor } from "../page/palette.js";
import { tenthsText, title, integerText } from "../page/format.js";
import { CUT_AXES } from "./armor_view.js";
import { RANGE_M, shellsOf, type Inspection } from "./inspection.js";

const CUTS: Choice[] = [
  ["", "None"],
  ["x", "Lengthwise"],
  ["z", "Across"],
  ["y", "From above"],
];

/** A slider and a box for one number. */
class NumberField {
  readonly element: HTMLElement;
  readonly #inputs: HTMLInputElement[];
  #value = 0;

  constructor(label: string, unit: string, bounds: number[], change: (value: number) => void) {
    const [min, max, step] = bounds.map(String);
    const slider = el("input", { type: "range", min, max, step, ariaLabel: `${label} slider` });
    const box = el("input", {
      type: "number",
      step: "any",
      ariaLabel: label,
      required: true,
    });
    slider.oninput = () => change(slider.valueAsNumber);
    // A typed value may be beyond the slider's ends. If the box is left empty, the value stays.
    box.onchange = () => change(box.validity.valid ? box.valueAsNumber : this.#value);
    this.#inputs = [slider, box];
    this.element = field(label, slider, box, el("span", "unit", unit));
  }

  show(value: number): void {
    this.#value = value;
    for (const input of this.#inputs) input.valueAsNumber = value;
  }
}

export interface InspectorActions {
  change(part: Partial<Inspection>): void;
  turnTo(angleDeg: number): void;
  togglePaint(): void;
}

/**
 * The inspector's form. It has no state of its own: it shows an Inspection and requests changes.
 */
export class Controls {
  readonly element: HTMLElement;
  readonly #ship = el("select", { ariaLabel: "Ship" });
  readonly #shell = el("select", { ariaLabel: "Shell" });
  readonly #rules = el("select", { ariaLabel: "Rules" });
  readonly #cut = el("select", { ariaLabel: "Cutaway" });
  readonly #depth = el("input", {
    type: "range",
    max: "1",
    step: "0.005",
    ariaLabel: "Depth of the cut",
  });
  readonly #range: NumberField;
  readonly #angle: NumberField;
  readonly #paint: HTMLButtonElement;
  readonly #xray: HTMLButtonElement;
  readonly #plates = el("ul", "plates");
  #boxes = new Map<string, HTMLInputElement>();

  constructor(
    content: v1.Content,
    private readonly actions: InspectorActions,
  ) {
    const named = (names: string[]): Choice[] => names.map((name) => [name, title(name)]);
    setOptions(this.#ship, named(content.shipClasses.map(({ name }) => name)), "");
    setOptions(
      this.#shell,
      shellsOf(content).map((type) => [
        type.name,
        `${type.name} · ${integerText(type.caliberMm)} mm`,
      ]),
      "",
    );
    setOptions(this.#rules, named(content.rulesets), "");
    setOptions(this.#cut, CUTS, "");
    this.#ship.onchange = () =>
      actions.change({ ship: this.#ship.value, aimM: undefined, camera: undefined, hidden: [] });
    this.#shell.onchange = () => actions.change({ shell: this.#shell.value });
    this.#rules.onchange = () => actions.change({ rules: this.#rules.value });
    this.#cut.onchange = this.#depth.oninput = () => {
      const axis = CUT_AXES.find((one) => one === this.#cut.value);
      actions.change({ cut: axis && { axis, share: this.#depth.valueAsNumber } });
    };
    this.#range = new NumberField("Range", "m", [RANGE_M.min, RANGE_M.max, 100], (rangeM) =>
      actions.change({ rangeM }),
    );
    this.#angle = new NumberField("Angle", "°", [-180, 180, 1], (angleDeg) =>
      actions.turnTo(angleDeg),
    );
    this.#paint = button("Paint from this side", () => actions.togglePaint(), "grow");
    this.#xray = button("X-ray", () =>
      actions.change({ isXray: this.#xray.ariaPressed !== "true" }),
    );
    const showAll = button("Show all", () => actions.change({ hidden: [] }), "small");
    this.element = el(
      "aside",
      "panel controls",
      field("Ship", this.#ship),
      field("Shell", this.#shell),
      field("Rules", this.#rules),
      this.#range.element,
      this.#angle.element,
      field("Cutaway", this.#cut, this.#depth),
      el("div", "row", this.#paint, this.#xray),
      el("div", "row", el("h2", "grow", "Plates, mm"), showAll),
      this.#plates,
    );
  }

  /** Lists one line for each plate name, thickest first. */
  listPlates(plates: v1.Plate[]): void {
    const spans = new Map<string, { minMm: number; maxMm: number }>();
    for (const { name, thicknessMm } of [...plates].sort((a, b) => b.thicknessMm - a.thicknessMm)) {
      spans.set(name, { minMm: thicknessMm, maxMm: spans.get(name)?.maxMm ?? thicknessMm });
    }
    const onchange = (): void => {
      const hidden = [...this.#boxes].filter(([, box]) => !box.checked).map(([name]) => name);
      this.actions.change({ hidden });
    };
    this.#boxes = new Map();
    const lines = [...spans].map(([name, { minMm, maxMm }]) => {
      const box = el("input", { type: "checkbox", ariaLabel: name, onchange });
      this.#boxes.set(name, box);
      const span =
        minMm === maxMm ? tenthsText(maxMm) : `${tenthsText(minMm)}–${tenthsText(maxMm)}`;
      const parts = [
        box,
        swatch(thicknessColor(maxMm)),
        el("span", "grow clip", name),
        el("span", "dim", span),
      ];
      return el("li", {}, el("label", "row", ...parts));
    });
    fill(this.#plates, ...lines);
  }

  show(inspection: Inspection): void {
    this.#ship.value = inspection.ship;
    this.#shell.value = inspection.shell;
    this.#rules.value = inspection.rules;
    this.#range.show(inspection.rangeM);
    this.#angle.show(inspection.angleDeg);
    this.#cut.value = inspection.cut?.axis ?? "";
    this.#depth.valueAsNumber = inspection.cut?.share ?? 0.5;
    this.#depth.disabled = !inspection.cut;
    this.#paint.ariaPressed = String(inspection.isPainted);
    this.#xray.ariaPressed = String(inspection.isXray);
    for (const [name, box] of this.#boxes) box.checked = !inspection.hidden.includes(name);
  }
}
