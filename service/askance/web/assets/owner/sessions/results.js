// Buttons that hand over a session's results.

import { downloadButton } from "../download.js";

export const reportButton = ({ api, path, session }) =>
  downloadButton(api, "Download the report", `${session.name}-report.html`, `${path}/report`);

export const tableButton = ({ api, path, session }) =>
  downloadButton(
    api,
    "Download the table",
    `${session.name}-labelled.xlsx`,
    `${path}/export`,
    { format: "xlsx", wait: false },
    ".primary",
  );
