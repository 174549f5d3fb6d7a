// Keep a notebook with explorers safe to take away from JupyterLab or Notebook 7.
// `context` is the notebook's document. Other hosts have none.

function guardSaving(context) {
  if (!context?.model?.toJSON || context.foresteduGuarded) return;
  context.foresteduGuarded = true;

  // A view saved without its kernel opens as "model not found", and hides the picture beside it.
  // Binder's toolbar takes the notebook from here, past the server's hook.
  const toJSON = context.model.toJSON.bind(context.model);
  context.model.toJSON = () => {
    const notebook = structuredClone(toJSON());
    for (const cell of notebook.cells.filter((cell) => cell.outputs)) {
      const ours = cell.outputs.filter((output) => output.metadata?.forestedu);
      for (const output of ours) delete output.data["application/vnd.jupyter.widget-view+json"];
      cell.outputs = cell.outputs.filter((out) => !ours.includes(out) || Object.keys(out.data).length);
    }
    return notebook;
  };

  // File > Download gives the file on the server, so bring that up to date first.
  const download = context.download.bind(context);
  context.download = async () => {
    if (context.model.dirty && context.contentsModel?.writable) await context.save();
    return download();
  };
}

