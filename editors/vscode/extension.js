// Starts `assetlint lsp`. All features come from the server.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

/** @type {LanguageClient | undefined} */
let client;
// Restarts take turns, so that two servers never run at once.
let restarts = Promise.resolve();

/** @param {vscode.OutputChannel} outputChannel */
async function start(outputChannel) {
  const settings = vscode.workspace.getConfiguration("assetlint");
  const command = settings.get("path", "assetlint");
  const args = settings.get("poll", false) ? ["lsp", "--poll"] : ["lsp"];

  // Any file may be content, and only the server knows which are.
  const starting = new LanguageClient("assetlint", { command, args }, {
    documentSelector: [{ scheme: "file" }],
    outputChannel,
  });
  try {
    await starting.start();
    client = starting;
  } catch {
    void offerSettings();
  }
}

async function offerSettings() {
  const choice = await vscode.window.showErrorMessage(
    "assetlint could not be started. Install it, or set assetlint.path to where it is.",
    "Open the setting",
  );
  if (choice) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "assetlint.path");
  }
}

export async function deactivate() {
  const running = client;

  client = undefined;
  // A server that has died cannot be asked to stop.
  await running?.dispose().catch(() => undefined);
}

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  const output = vscode.window.createOutputChannel("assetlint");
  const restart = () => (restarts = restarts.then(deactivate).then(() => start(output)));

  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("assetlint.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("assetlint")) {
        void restart();
      }
    }),
  );
  return restart();
}
