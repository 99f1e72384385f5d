# Here, rather than with their rules, because an accelerator's detection may refer to them.
tables:
  # An add-in card's pack puts its rows before these, so that the packs of the SoCs need not name the card.
  - {id: add-in-card, rows: [{present: false}]}
  # Whether the model, or the custom operator that a log line names, is compiled for a card that is there.
  - {id: add-in-model, rows: [{for_card: false}]}
checks:
  - {id: platform, role: observation, probe: platform}
  - {id: app, title: The application can start, stage: Application, probe: program}
  - {id: model, title: The model file is valid, stage: Model, probe: model, with: {path: "{given.model}"}}
