# Tools that build, install and start software. Their errors often name a runtime's files, packages or symbols, and are
# still their own.
components:
  - id: compiler
    name: a compiler
    match: '(?P<function>[\w./+-]+):\d+(:\d+)?: (fatal )?(error|note): (?P<message>.*)'
    of_npu_stack: false
    exclusive: true
  # GCC, Clang and rustc quote the source beneath an error, behind its line number and a bar.
  - {id: quoted-source, name: a compiler, match: '^ *\d+ \| (?P<message>.*)', of_npu_stack: false, exclusive: true}
  # Clang 14 quotes it bare. A statement that assigns, calls or returns is not how a log ends a line.
  - id: quoted-statement
    name: a compiler
    match: '^\s+(?P<message>(return \w+|.*\(.*\));)$'
    of_npu_stack: false
    exclusive: true
  - id: linker
    name: a linker
    match: '(?P<message>(\bld(\.\w+)?: (error:|cannot find)|undefined reference to|collect2: error:).*)'
    of_npu_stack: false
    exclusive: true
  - id: make
    name: a build tool
    match: '(?P<message>(\bg?make(\[\d+\])?: \*\*\*|CMake Error|\bninja: (error|build stopped)|^FAILED: |meson\.build:\d+|configure: error:).*)'
    of_npu_stack: false
    exclusive: true
  - id: bazel
    name: Bazel
    match: "ERROR: (?P<message>.*(\\b(BUILD|WORKSPACE)(\\.bazel)?:\\d|\\.bzl:\\d|//[\\w/.-]*:[a-z_][\\w.-]*|Build did NOT|\
      no such (package|target)).*)"
    of_npu_stack: false
    exclusive: true
  - id: bitbake
    name: BitBake
    match: 'ERROR: (?P<message>.*(\bdo_[a-z_]+\b|Nothing R?PROVIDES|Logfile of failure|QA Issue|\.bb(append)?\b).*)'
    of_npu_stack: false
    exclusive: true
  - id: package-manager
    name: a package manager
    match: "(?P<message>(ERROR: (Could not (find a version|install|build)|No matching distribution|Failed (building|to build)|\
      Cannot install|Invalid requirement|failed to solve)|\\bE: (Unable to locate|Package|Sub-process|Failed to fetch)|\
      dpkg(-\\w+)?: error|npm (ERR!|error)).*)"
    of_npu_stack: false
    exclusive: true
  - id: systemd
    name: systemd
    match: '(?P<message>(\bsystemd\[\d+\]: |\[FAILED\] |Failed to (start|enable|restart) \S+\.service).*)'
    of_npu_stack: false
    exclusive: true

  # These are no programs of their own, but text that tells of a failure without being the failure of a run.
  - id: help-text
    name: a program's help
    match: '^ +(-\w( [A-Z_]+)?, )?--[a-z][\w-]+([ =][A-Z_<]\S*)?  +(?P<message>[A-Za-z].*)'
    of_npu_stack: false
    exclusive: true
  - id: dialogue
    name: a language model
    match: '(\[(PROMPT|BEGIN)\]|^(?i:user|robot|assistant)): (?P<message>.*)'
    of_npu_stack: false
    exclusive: true
  # A runtime complains while it shuts down both after a good run and after a failure, so that is never the cause.
  - id: shutdown
    name: a runtime that shuts down
    match: "(?P<message>(<E> +(Failed|Unable) to (unregister|de-?register|free|release|destroy|terminate)\\b|\
      VX_ZONE_ERROR: ?\\[(own|vx|tivx)Release\\w*:|HAILO_STREAM_ABORTED_BY_USER).*)"
    of_npu_stack: false
    exclusive: true
