// The options for reading a file, under the names that the page gives them.

import { h } from "../../shared/dom.js";
import { checkbox, field, input, select, tick, wholeNumber } from "../../shared/forms.js";

const NAMES = {
  label_column: "Label column",
  id_column: "Id column",
  column_types: "Column types",
  sheet: "Sheet",
  header_row: "Header row",
  separator: "Separator",
  quotes: "Double quotes",
  decimal: "Decimal mark",
  date_order: "Order in dates",
  encoding: "Text encoding",
  exact_labels: "Make every label a class as typed, even NaN, ? or a list",
};
const CHOICES = {
  separator: [
    ["comma", "Comma"],
    ["semicolon", "Semicolon"],
    ["tab", "Tab"],
    ["pipe", "Pipe"],
    ["space", "Space"],
    ["none", "None: one text a line"],
  ],
  quotes: [
    ["wrap", "Wrap cells"],
    ["text", "Part of the text"],
  ],
  decimal: [
    ["point", "Point: 1.5"],
    ["comma", "Comma: 1,5"],
  ],
  date_order: [
    ["dmy", "Day first"],
    ["mdy", "Month first"],
  ],
};
const AUTOMATIC = "Work it out";

// The service words its advice for callers of the API.
const REWORDINGS = [
  [/name it in learn_columns/, "change its use"],
  [/send ignore_columns=label/, `set the “${NAMES.label_column}” to “None”`],
  [/send suggestion_column=.+\.$/, "choose it as the “Suggestion column”."],
  [/\b(suggestion|confidence)_column\b/g, "$1 column"],
  [/send exact_labels=true/, `tick “${NAMES.exact_labels}”`],
  [/Send decimal=point or decimal=comma/, `Choose the “${NAMES.decimal}”`],
  [/Send date_order=dmy or date_order=mdy/, `Choose the “${NAMES.date_order}”`],
  [/([Ss])end quotes=text/, `$1et “${NAMES.quotes}” to “Part of the text”`],
  [/quotes=wrap/, "to “Wrap cells”"],
  [/send separator=none/, `set the “${NAMES.separator}” to “None”`],
  [/send sheet:/, `set “${NAMES.sheet}” to one of:`],
  [/send (another|its) encoding/, `set the “${NAMES.encoding}”`],
  [/send column_types=(.+):(\w+)/, "set the type of “$1” to $2"],
  [/send (label_column|header_row)=/, (_, option) => `set “${NAMES[option]}” to `],
];

export const inPageWords = (text) =>
  REWORDINGS.reduce((said, [from, to]) => said.replace(from, to), text);

/** The fields for a file's layout, and a function that reads them. */
export function layoutFields(options) {
  const text = (name) => input({ value: options[name], placeholder: AUTOMATIC });
  const choice = (name) => select([["", AUTOMATIC], ...CHOICES[name]], options[name]);
  const controls = Object.entries({
    sheet: text("sheet"),
    header_row: wholeNumber({ min: 0, value: options.header_row, placeholder: AUTOMATIC }),
    separator: choice("separator"),
    quotes: choice("quotes"),
    decimal: choice("decimal"),
    date_order: choice("date_order"),
    encoding: text("encoding"),
  });
  const hints = { header_row: "0 if there is none.", encoding: "Such as cp1252." };
  const exact = checkbox(options.exact_labels);
  return {
    element: h(
      "div.stack",
      h(
        "div.fields",
        controls.map(([name, control]) => field(NAMES[name], control, hints[name])),
      ),
      tick(NAMES.exact_labels, exact),
    ),
    focusNamedIn: (advice) =>
      controls.find(([name]) => advice.includes(`“${NAMES[name]}”`))?.[1].focus(),
    read: () => ({
      ...Object.fromEntries(controls.map(([name, { value }]) => [name, value])),
      exact_labels: exact.checked,
    }),
  };
}

/** A multipart body. Options that are empty or false are left for the service to work out. */
export function fileForm(file, options) {
  const body = new FormData();
  body.append("file", file);
  for (const [name, values] of Object.entries(options)) {
    for (const value of [values].flat().filter(Boolean)) body.append(name, value);
  }
  return body;
}
