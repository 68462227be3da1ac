/** The values of advice and reviews, with no more digits than their `precision`. */

export function figuresOf({ objective, precision = 0.01 }: { objective?: string; precision?: number }) {
  const chances = objective === "win_probability";
  const [scale, unit] = chances ? [100, "%"] : [1, ""];
  const places = Math.max(0, -Math.round(Math.log10(scale * precision)));
  const rounded = (value: number) => Math.round(value / precision) * precision;
  const text = (value: number) => (scale * rounded(value)).toFixed(places) + unit;

  /** Never rounds a chance to a certainty. */
  function worth(value: number): string {
    if (chances && value > 0 && value < precision) return `<${text(precision)}`;
    if (chances && value < 1 && value > 1 - precision) return `>${text(1 - precision)}`;
    return text(value);
  }

  function change(value: number): string {
    const size = Math.abs(value);
    return `${!value ? "" : !rounded(size) ? "≈" : value < 0 ? "−" : "+"}${text(size)}`;
  }

  return { chances, rounded, text, worth, change };
}
