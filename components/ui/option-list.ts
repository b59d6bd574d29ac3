/**
 * A long, fixed list of a select's options: on each line a value, and a label after a tab if it differs.
 * As elements, the times and countries would be almost half of a spot's page.
 */
export type OptionList = string;

export const optionList = (options: (string | [value: string, label: string])[]): OptionList =>
  options.map((option) => [option].flat().join("\t")).join("\n");

const escaped = (text: string) => text.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const written = new Map<OptionList, { value: string; afterName: string }[]>();

export function optionsHtml(list: OptionList, selected: unknown): string {
  const options = written.get(list) ?? list.split("\n").map(writeOption);
  written.set(list, options);
  let html = "";
  for (const { value, afterName } of options)
    html += `<option${value === selected ? ' selected=""' : ""}${afterName}`;
  return html;
}

function writeOption(line: string) {
  const [value = "", label] = line.split("\t");
  const attribute = label === undefined ? "" : ` value="${escaped(value)}"`;
  return { value, afterName: `${attribute}>${escaped(label ?? value)}</option>` };
}
