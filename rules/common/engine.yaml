# What is wrong with the question, the log or the waivers as a whole. The rules with `raised_with` have no check.
checks:
  - {id: request.soc, title: The target has the SoC that was named, stage: Request, probe: given-soc}
  - {id: request.stacks, title: The required stacks can run here, stage: Request, probe: requirement}
  - {id: runtime.any, title: A runtime for the NPU is installed, stage: Libraries, probe: any-runtime}
  - {id: model.runtime, title: A runtime takes the model's format, stage: Model, probe: model-runtime}
  - {id: reference.same, title: The system is like the reference, stage: Comparison, probe: reference}
  - {id: container.same-libraries, title: The container has its host's libraries, stage: Comparison, probe: host-libraries}
rules:
  - id: log.harmless-lines
    raised_with: [count]
    area: usage
    severity: info
    title: "Some lines look like errors, but are harmless ({count})"
    explanation: Working systems print these too. They are not the cause of a failure.
    sources: [&rules docs/writing-rules.md]

  - id: log.unrecognised
    raised_with: [log]
    area: usage
    severity: info
    subject: "{log}"
    title: The log has errors whose cause no rule knows
    explanation: They may have nothing to do with the NPU. If they do, the first is usually nearest to the cause.
    fixes:
      - where: board
        when: {log.conversion.seen: false}
        text: Run the program as npu-doctor run -- COMMAND, which also sees what it loads and opens.
      - {where: pc, text: "Once you know the cause, npu-doctor rules new --log FILE drafts a rule for it."}
    sources: [*rules]

  - id: run.command-failed
    on: {probe: command, reason: failed}
    area: usage
    subject: "{program}"
    title: "{program|base} {ending}, for a reason that no rule knows"
    explanation: No check and no known message accounts for this. The fault may be in the program or in its input.
    fixes:
      - where: board
        text: >-
          Read its first error, and try the same model on the CPU. If only the NPU fails, send this report to the
          vendor's support.
    sources: [*rules]

  - id: waiver.stale
    raised_with: [origin, waived, problem]
    area: usage
    severity: info
    subject: "{waived}"
    title: "The waiver for {waived} is stale: it {problem}"
    explanation: Remove it from {origin}, or renew it, so that it cannot hide a later fault.
    sources: [docs/images.md]

  - id: reference.differs
    on: {probe: reference}
    area: usage
    severity: info
    subject: "{first}"
    title: "This system differs from the reference in ways that no rule explains ({count}), starting with {first}"
    explanation: If the NPU works only on the reference, start with these. npu-doctor diff lists them all.
    sources: [docs/support.md]

  - id: container.libraries-differ
    on: {probe: host-libraries}
    area: container
    severity: info
    subject: "{library}"
    title: The container has other builds of {library} than its host
    explanation: >-
      If a model runs on the host but not in the container, this is the likely reason: these libraries are made for one
      release of the host's driver and firmware.
    fixes:
      - {where: container, text: "Use the container image of the host's SDK release, or mount the host's copies."}
    sources: [docs/support.md]

  - id: require.stack-absent
    on: {probe: requirement}
    area: usage
    subject: "{stack}"
    title: "{stack} is required, but this system is not one that it runs on"
    explanation: >-
      The SoC[[ ({soc.title})]] has no NPU that this stack can drive, or its device tree is for another driver.
    fixes:
      - where: board
        text: Check that --require names this board's stack. If the SoC was not recognised, name it with --soc.
      - {where: image, text: "Check that the image was built for the right MACHINE, with the vendor's kernel and DTB."}
    sources: [*rules]

  - id: usage.soc-contradicted
    on: {probe: given-soc}
    area: usage
    subject: "{named}"
    title: "--soc names {named}, but the target says that it is {found}"
    explanation: npu-doctor trusts the target, so the rest of this report is about {found}.
    fixes: [{where: image, text: "Check that this is the image or board that you meant, or leave --soc out."}]
    sources: [docs/usage.md]

  - id: runtime.none-installed
    on: {probe: any-runtime}
    area: library
    severity: warning
    subject: "{stack}"
    title: No runtime for the NPU is installed
    explanation: >-
      Nothing here can give a model to the NPU, so programs run on the CPU. That is fine only if containers or programs
      bring their own runtime.
    fixes:
      - {where: board, text: "See what the stack lacks, and where to get it.", commands: ["npu-doctor --require {stack}"]}
    sources: [docs/stacks.md]

  - id: model.for-other-npu
    on: {probe: model-runtime, reason: for-other-npu}
    area: model
    title: No runtime of this NPU takes {path|base}, a model in the {format} format
    explanation: It was made for another vendor's NPU, or has not been converted for this one.
    fixes: [{where: pc, text: Convert the original model with the tools of this NPU's vendor.}]
    verify: npu-doctor check --model {path}
    sources: [docs/stacks.md]

  - id: model.runtime-missing
    on: {probe: model-runtime, reason: not-installed}
    area: library
    severity: warning
    title: No runtime that could run {path|base} on the NPU is installed
    explanation: "A model in the {format} format needs {stack|join: or }, unless the program has that built in."
    fixes:
      - where: board
        text: See what that runtime lacks, and where to get it. Or convert the model for one that is installed.
        commands: ["npu-doctor --require {stack|first}"]
    sources: [docs/stacks.md]

  - id: log.board-disagrees
    raised_with: [about, area]
    area: usage
    confidence: likely
    subject: "{about}"
    title: The log and the board disagree[[ about {about}]]
    explanation: >-
      The program reported a fault, but every check that would show it passes. So the program did not see what
      npu-doctor sees: it ran as another account, with other variables, in a container or before the last boot, or a
      core that looks ready has stopped answering.
    fixes:
      - where: board
        when: {area: [firmware, service, kernel-module, memory]}
        text: >-
          If it fails again now, a core is probably stuck after an earlier run. Reboot the board, and power-cycle it if
          that is not enough.
      - where: board
        text: >-
          Judge the system as the program sees it: with --user, --service or --pid, or by starting it as npu-doctor run
          -- COMMAND.
    sources: [*rules]
