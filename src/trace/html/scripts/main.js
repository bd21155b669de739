/* Starts the viewer. */
document.body.append(document.getElementById("trace")?.textContent ?? "");
