# What the loaders of glibc, musl, Android and QNX print, also inside a Python traceback or a runtime's message.
# Programs try optional libraries and go on, so a failed load names the fault only in a line that shows it was fatal,
# or where an NPU's stack fails close to it.
rules:
  - id: library.static-tls
    area: environment
    title: "{library} must be loaded when the program starts"
    explanation: >-
      It needs thread-local storage from a small reserve, which other libraries had used up before it was opened.
    fixes:
      - where: board
        text: Preload it, or import its package first.
        commands: ["export LD_PRELOAD={file}${LD_PRELOAD:+:$LD_PRELOAD}"]
    verify: &run npu-doctor run -- COMMAND
    sources: [https://github.com/NVIDIA/DALI/pull/5519]

  - id: library.cannot-map
    area: permission
    confidence: likely
    title: The loader may not map {library} as code
    explanation: Its file system is mounted noexec, a security policy forbids it, or a memory limit was reached.
    fixes:
      - {where: board, text: "Move it to a file system without noexec, such as that of /usr/lib, and check ulimit -v."}
    verify: *run
    sources: [https://man7.org/linux/man-pages/man2/mmap.2.html]

signatures:
  # The names of another C library's files. These come first, as the lines also match the signatures below.
  - match: '\b(lib(c|m|dl)\.so: invalid ELF header|lib(log|android)\.so: cannot open shared|version .LIBC. not found)'
    when: &no-warning
      not: {line: {matches: '(?i)optional|ignor|skip|fall\w* ?back|trying|MESA|ALSA'}}
      any: [{near_failure: true}, {not: {line: {matches: '(?i)warn|<[WDV]>|\bW\b|debug|verbose'}}}]
    candidates: [library.wrong-libc]
  - match: '(library "|Error loading shared library )(ld-linux[\w.-]+|lib(c|m)\.so\.6|libpthread\.so\.0|libdl\.so\.2)'
    candidates: [library.wrong-libc]
  - match: 'Error relocating \S*?(?P<library>[^\s/]+): __\w+_chk: symbol not found'
    candidates: [library.wrong-libc]

  # glibc
  - match: "(while loading shared libraries|(Import|OS|Runtime|Value)Error:|Unable to load external delegate|\
      Failed to load library|what\\(\\):).*?(?P<library>[\\w.+-]+): cannot open shared object file: No such"
    # glibc also says this of a library that is built for another processor.
    candidates: &absent [library.missing, library.off-path, library.other-version, library.wrong-machine]
  - kind: generic
    match: '(?P<library>[\w.+-]+)(: cannot open shared object file: No such| => not found)'
    when: *no-warning
    candidates: *absent
  # A signature keeps only its first line, which may be about an optional library. This finds the last before an error.
  - kind: generic
    match: '(?P<library>[\w.+-]+): cannot open shared object file: No such'
    followed_by: '<E>|ERROR|\bE[ /]|\[error\]'
    within: 5
    when: {near_failure: true, all: [*no-warning]}
    candidates: *absent
  - match: '(?P<library>[\w.+-]+): cannot open shared object file: Permission denied'
    when: *no-warning
    candidates: [library.denied]
  - match: "(?P<file>[\\w./+-]*?(?P<library>[\\w.+-]+)): (?P<problem>invalid ELF header|file too short|\
      cannot read file data|ELF load command [\\w/ -]+)"
    when: *no-warning
    candidates: [library.corrupt]
  - match: '(?P<library>[\w.+-]+): (?P<problem>wrong ELF class: ELFCLASS\d+)'
    when: *no-warning
    candidates: [library.wrong-machine]
  - match: "(?P<library>[\\w.+-]+): version .(?P<version>[\\w.]+). not found \\(required by (?P<needed_by>[^)]+)"
    when: *no-warning
    candidates: [library.version-missing]
  - match: 'AttributeError: \S*?(?P<library>[\w.+-]+): undefined symbol: (?P<symbol>\w+)'
    candidates: [library.entry-point-missing]
  - match: "(symbol lookup error:|(Import|OS|Runtime|Value)Error:|Unable to load external delegate|\
      Failed to load library|what\\(\\):).*?(?P<library>[\\w.+-]+): undefined symbol: (?P<symbol>\\w+)"
    when: {not: {line: {matches: 'ImportError: \S*: undefined symbol: _?Py[A-Z_]'}}}
    candidates: [library.symbol-undefined]
  - kind: generic
    match: '(?P<library>[\w.+-]+\.so[\w.+]*): undefined symbol: (?P<symbol>\w+)'
    when: *no-warning
    candidates: [library.symbol-undefined, library.entry-point-missing]
  - match: '(?P<library>[\w.+-]+): symbol (?P<symbol>\w+),? version \S+ not defined in file'
    candidates: [library.symbol-undefined]
  - match: '(?P<file>[\w./+-]*?(?P<library>[\w.+-]+)): cannot allocate memory in static TLS block'
    when: *no-warning
    candidates: [library.static-tls]
  - match: '(?P<library>[\w.+-]+): failed to map segment from shared object'
    when: *no-warning
    candidates: [library.cannot-map]

  # musl
  - match: "Error loading shared library \\S*?(?P<library>[\\w.+-]+): No such file or directory\
      ( \\(needed by (?P<needed_by>[^)]+))?"
    when: *no-warning
    candidates: *absent
  - match: 'Error loading shared library \S*?(?P<library>[\w.+-]+): Exec format error'
    candidates: [library.wrong-machine, library.corrupt]
  - match: 'Error relocating \S*?(?P<library>[\w.+-]+): (?P<symbol>\w+): symbol not found'
    when: *no-warning
    candidates: [library.symbol-undefined]

  # Android. Its system log is full of optional libraries that are not found.
  - match: "(CANNOT LINK EXECUTABLE|UnsatisfiedLinkError|Unable to load external delegate|Failed to load library).*?\
      library \"\\S*?(?P<library>[\\w.+-]+)\" not found(: needed by (?P<needed_by>/\\S+))?"
    candidates: [library.missing, library.off-path]
  - kind: generic
    match: 'dlopen failed: library "\S*?(?P<library>[\w.+-]+)" not found(: needed by (?P<needed_by>/\S+))?'
    when: {near_failure: true, all: [*no-warning]}
    candidates: [library.missing, library.off-path]
  - match: 'cannot locate symbol "(?P<symbol>\w+)" referenced by "\S*?(?P<library>[\w.+-]+)"'
    when: *no-warning
    candidates: [library.symbol-undefined]
  - match: '(?P<library>[\w.+-]+)" (is \d+-bit instead of \d+-bit|is for EM_\w+ .*instead of|has unexpected e_machine)'
    when: *no-warning
    candidates: [library.wrong-machine]
  - {match: '(?P<library>[\w.+-]+)" has bad ELF magic', candidates: [library.corrupt]}

  # QNX
  - match: 'ldd:FATAL: Could not load library \S*?(?P<library>[\w.+-]+)(\s|$)'
    candidates: [library.missing, library.off-path]
  - {match: 'ldd:FATAL: Unresolved symbol "(?P<symbol>\w+)"', candidates: [library.symbol-undefined]}
  - {match: 'unknown symbol: (?P<symbol>\w+)', followed_by: 'ldd:FATAL', candidates: [library.symbol-undefined]}

  # The kernel's refusal to start a program, as shells report it.
  - match: '(?P<library>[\w.+-]+): cannot execute binary file'
    candidates: [library.wrong-machine]
  - match: '(?P<path>[^\s:]+): (?P<file>/[^:]+): bad interpreter: No such file'
    candidates: [app.interpreter-missing]
  - match: '(?P<path>[^\s:]+): cannot execute: required file not found'
    candidates: [app.interpreter-missing, library.wrong-libc]

  # From the trace of a failed run. It may be an optional plug-in, so this counts only where nothing else explains.
  - kind: generic
    event: library-missing
    when: {not: {library: {like: "libnss_*|libcu*|libnv*|*_dri.so|libGL*|libEGL*|libmemkind*|libnuma*"}}}
    candidates: *absent
  - {kind: generic, match: 'cannot open shared object file|dlopen failed'}
  - kind: harmless
    match: 'Could not load dynamic library .lib(cu|nv)|lib(cuda|cudart|cudnn|cublas|nvinfer)\w*\.so\S*: cannot open'
    meaning: The program looks for NVIDIA's libraries, which have nothing to do with this NPU.
  - kind: harmless
    match: "(PAM unable to dlopen|VDPAU backend|libva error|pulseaudio|pipewire|/gio/modules/|\
      /libgst(qml|qt|gtk)\\w*\\.so).*: cannot open shared"
    meaning: A plug-in for logins, sound, video or the desktop is missing, which has nothing to do with the NPU.
  - kind: harmless
    match: ': no version information available \(required by'
    meaning: The library has no symbol versions. The loader says so, and uses it.
