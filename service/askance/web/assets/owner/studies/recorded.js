// The part of a new study that replays real people: their file, and who each seat plays.

import { fill, h } from "../../shared/dom.js";
import { counted, percent } from "../../shared/format.js";
import { field, select, wholeNumber } from "../../shared/forms.js";
import { callout, waiting } from "../../shared/parts.js";
import { fileForm } from "../datasets/options.js";

const MOST_SEATS = 20;
const MOST_NAMES = 200;

function seatField(number, people) {
  const option = ({ annotator, answers, accuracy }) => [
    annotator,
    `${annotator} · ${percent(accuracy)} right of ${answers}`,
  ];
  const options = people.slice(0, MOST_NAMES).map(option);
  const list = select(options, null, { multiple: true, size: 6 });
  return {
    element: field(`Seat ${number} plays`, list),
    read: () => [...list.selectedOptions].map(({ value }) => value),
  };
}

function teamFields(people) {
  const size = wholeNumber({ value: 1, max: MOST_SEATS, required: true, oninput: resize });
  const [place, seats] = [h("div.fields"), []];
  const shown = () => seats.slice(0, size.valueAsNumber);
  function resize() {
    if (!size.validity.valid) return;
    while (seats.length < size.valueAsNumber) seats.push(seatField(seats.length + 1, people));
    fill(
      place,
      shown().map(({ element }) => element),
    );
  }
  function read() {
    const chosen = shown().map((seat) => seat.read());
    const taken = [...new Set(chosen.flat())];
    const rest = taken.length ? { except_people: taken } : {};
    return chosen.map((people) => ({ name: "recorded", ...(people.length ? { people } : rest) }));
  }
  resize();
  const hint = "A seat with nobody selected plays everyone who is not selected for another.";
  return { element: [field("Seats in the team", size, hint), place], read };
}

/** `read(biases)` gives the study's `recorded_answers` and `oracles`; nothing without a file. */
export function recordedFields(api, dataset) {
  const chooser = h("input", { type: "file", onchange: choose });
  const place = h("div.stack");
  let reading = null;

  async function readFile(file) {
    const body = fileForm(file, { dataset_id: dataset.id });
    const found = await api.post("/studies/read-answers", body);
    return { ...found, team: teamFields(found.people) };
  }

  async function choose() {
    const [file] = chooser.files;
    const mine = (reading = file ? readFile(file) : null);
    fill(place, file && waiting(`Reading ${file.name}…`));
    const content = await mine?.then(summary, (error) => callout("bad", error.message));
    if (mine === reading) fill(place, content);
  }

  const summary = ({ answers, people, notes, team }) => [
    h(
      "p",
      `${counted(answers.length, "answer")} by ${counted(people.length, "person", "people")}. `,
      "They run as recorded, and again with each bias that you tick laid over seat 1.",
    ),
    notes.map((note) => callout("info", note)),
    team.element,
  ];

  async function read(biases) {
    if (!reading) return null;
    const { answers, team } = await reading;
    const [first, ...others] = team.read();
    const firsts = [first, ...biases.map((bias) => ({ ...first, bias }))];
    return {
      recorded_answers: answers,
      oracles: firsts.map((seat) => ({ team: [seat, ...others] })),
    };
  }

  const hint =
    "Optional. To replay real people, choose a table with the columns row_id, annotator and answer.";
  return { element: [field("Recorded answers", chooser, hint), place], read };
}
