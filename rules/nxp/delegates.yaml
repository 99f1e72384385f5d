# Each i.MX has a delegate of its own, and a program that was written for one often names that delegate outright.
tables:
  - id: nxp.own-delegate
    rows:
      - {when: {soc.id: imx8mp}, npu: vx}
      - {when: {soc.id: imx93}, npu: ethosu, tool: Vela}
      - {when: {soc.id: [imx95, imx943, imx952]}, npu: neutron, tool: neutron-converter}

rules:
  - id: nxp.delegate-for-other-npu
    area: usage
    subject: "{library}"
    title: The program asks for {library}, the delegate of another i.MX
    explanation: >-
      It cannot drive the NPU of this {soc.title|or:SoC}, so installing it would not help. TensorFlow Lite can crash
      when it is given a delegate that did not load.
    fixes:
      - where: board
        text: >-
          Load lib{nxp.own-delegate.npu}_delegate.so in its place.[[ Compile the original int8 model for it with
          {nxp.own-delegate.tool}.]]
    sources: [https://github.com/EdgeFirstAI/meta-edgefirst/commit/5f67fc0f3aaba54579ced2668e76acfacb15e0c0]

signatures:
  # Portable programs try each delegate in turn, and say so.
  - match: "(OSError:|Unable to load external delegate from :) \\S*?\
      (?P<library>lib(litert_)?(?P<npu>vx|ethosu|neutron)_delegate\\.so)"
    unless_followed_by: &loaded '(Vx|Ethosu) delegate: |nodes delegated out of'
    facts: &soc {soc: "{soc.id|or:unknown}"}
    when: &foreign {soc: [imx8mp, imx93, imx95, imx943, imx952], npu: {not: "{nxp.own-delegate.npu}"}}
    candidates: [nxp.delegate-for-other-npu]
  - match: "(ExtDelegateLib:|external_delegate_path=)\\S*?\
      (?P<library>lib(litert_)?(?P<npu>vx|ethosu|neutron)_delegate\\.so)"
    followed_by: 'Segmentation fault|Bus error|SIG(SEGV|BUS)'
    within: 20
    unless_followed_by: *loaded
    facts: *soc
    when: *foreign
    candidates: [nxp.delegate-for-other-npu]
