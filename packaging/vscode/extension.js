// Starts `worldcheck --lsp`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

async function start() {
  const command = vscode.workspace.getConfiguration("ozone").get("worldcheck");
  const documentSelector = ["ozone", "ozls"].flatMap((language) =>
    ["file", "untitled"].map((scheme) => ({ language, scheme })),
  );
  client = new LanguageClient("ozone", "Ozone", { command, args: ["--lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(`"${command}" did not start. Set ozone.worldcheck to the path of OzEdit's worldcheck.`);
  }
}

async function stop() {
  if (client?.isRunning()) await client.stop();
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("ozone.worldcheck")) stop().then(start);
    }),
  );
  return start();
};

exports.deactivate = stop;
