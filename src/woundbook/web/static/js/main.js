import { openDialog } from "./dialog.js";
import { on } from "./dom.js";
import "./forms.js";
import { showRefusal } from "./lines.js";
import "./order.js";
import "./pad.js";
import { campaign, key } from "./server.js";

on("click", "[data-dialog]", (button) => openDialog(button.dataset.dialog).catch(showRefusal));
on("click", "[data-print]", () => print());

// The GM's key is in a cookie by now, and has no business in the address bar of a shared screen.
if (!key && location.pathname === "/") history.replaceState(null, "", campaign ?? "/");

if (campaign) import("./live.js");
if (campaign && !key) import("./bar.js");
