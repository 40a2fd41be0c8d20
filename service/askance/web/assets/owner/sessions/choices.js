// Settings by the names that the pages give them.

export const ON_FLAG = {
  auto: "Hold them if they do harm and others can take over",
  hold: "Hold them until I release them",
  blind: "Stop showing them suggestions",
  report: "Only tell me",
};

export const NOTHING_TO_LEARN =
  "This dataset has no column to learn from, so there is no model: no suggestions, and no accuracy to measure. Labelling and the export work as usual.";

export const ORDERED = "The classes run from least to most severe";
