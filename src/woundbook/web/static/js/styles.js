// The styles of importing and the bestiary, which the table's page does without until it needs them.

import { make } from "./dom.js";

const link = make("link", { rel: "stylesheet", href: "/static/css/files.css" });
document.head.append(link);
await new Promise((done) => (link.onload = link.onerror = done));
