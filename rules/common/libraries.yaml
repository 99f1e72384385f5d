# What the dynamic loader refuses. The table `package` says where a library comes from.
rules:
  - id: library.missing
    on: [&absent {probe: &linked [library, program], reason: [missing, dependency-missing]}, {probe: find-library}]
    area: library
    title: "{all.library|base|or:A library} {all.library|plural:is/are} not installed"
    explanation: >-
      The loader does not find {library|or:it}[[, so it cannot load {dependent.file|base}, which needs it]].[[
      {dangling} is a link that leads nowhere.]][[ {asked-for.purpose}]]
    fixes:
      - where: board
        when: {all: [{distro.family: Android}], any: [{given.board: true}, {log.android.seen: true}]}
        text: >-
          An Android app loads only what it carries: pack {library|base|or:it} in jniLibs/arm64-v8a, or name a library of
          /vendor in the manifest with uses-native-library.
      - &apt
        where: board
        when: {platform.debian: true, platform.container: false}
        text: On Debian or Ubuntu, install {package.apt}[[, from {package.repository}]].
        commands: ["apt-get install --reinstall -y {package.apt}"]
      - where: board
        when: {platform.container: false}
        text: >-
          Install {library|base|or:it} from {package.comes_from|or:the SDK or package that provides it}. Outside the
          system's library folders, its folder must be in LD_LIBRARY_PATH.
      - &yocto
        where: image
        text: Install {package.yocto}[[, from {package.layer}]].
        commands: ['IMAGE_INSTALL:append = " {package.yocto}"']
      - &buildroot
        where: image
        text: Set {package.buildroot}.[[ {package.buildroot_note}]]
        commands: ["{package.buildroot}"]
      - where: container
        text: >-
          Install it in the container's image[[, from {package.comes_from}]], or mount it: the host's libraries are not
          seen inside.
      - where: container
        when: {platform.debian: true}
        text: With a Debian or Ubuntu base image, install {package.apt}.
        commands: ["RUN apt-get update && apt-get install -y {package.apt}"]
    verify: &loads
      - npu-doctor deps {path}
      - npu-doctor deps {dependent.file}
      - npu-doctor deps {file}
      - "npu-doctor run -- COMMAND  # must no longer name {log-only.library}"
      - npu-doctor check
    sources: [&load https://github.com/bminor/glibc/blob/master/elf/dl-load.c]

  - id: library.loader-elsewhere
    on: {probe: *linked, reason: loader-elsewhere}
    area: library
    title: "{needed_by|base|or:The program} looks for the dynamic loader where this system has none"
    explanation: >-
      The kernel starts a program through the loader at the path that it was linked with[[, {file}]], and no variable
      changes that. The shell then says "No such file or directory" of the program itself.
    fixes:
      - where: board
        text: Link that path to the system's loader, or take a build of the program for this distribution.
        actions: [{do: link, path: "{file}", to: "{elsewhere}"}]
    verify: *loads
    sources: [*load]

  - id: library.cache-stale
    on: *absent
    when: {uncached: true}
    area: library
    title: >-
      {all.library|base|or:A library} {all.library|plural:is/are} installed,
      but the loader's cache does not list {all.library|plural:it/them}
    explanation: >-
      The loader knows the folders of ld.so.conf only through /etc/ld.so.cache, and ldconfig has not been run since
      {elsewhere|first|or:the file} was added.
    fixes:
      - {where: board, when: {platform.ldconfig: true}, text: Rebuild the cache., commands: [ldconfig]}
      - where: board
        when: {platform.ldconfig: false}
        text: There is no ldconfig, so add the folder to the search path of the shell that starts the program.
        actions: &export [{do: set-variable, name: LD_LIBRARY_PATH, value: "{elsewhere|first|dir}"}]
      - &usr-lib {where: image, text: Install it in /usr/lib.}
      - {where: container, text: Rebuild the cache after the step that adds the library., commands: [RUN ldconfig]}
    verify: *loads
    sources: [*load]

  - id: library.off-path
    on: *absent
    when: {elsewhere: {exists: true}, uncached: false}
    area: environment
    title: "{all.library|base|or:A library} {all.library|plural:is/are} installed where the loader does not look"
    explanation: >-
      [[It is in {elsewhere|first|dir}. ]]The loader searches only the caller's RPATH, LD_LIBRARY_PATH and the system's
      folders. Note that sudo and services do not inherit LD_LIBRARY_PATH from your shell.
    fixes:
      - where: board
        text: Add its folder to the search path of the shell that starts the program.
        actions: *export
      - where: board
        when: {platform.ldconfig: true}
        text: Or make {elsewhere|first|dir} known to every program.
        commands:
          - grep -qsxF {elsewhere|first|dir} /etc/ld.so.conf || printf '\n%s\n' {elsewhere|first|dir} >> /etc/ld.so.conf
          - ldconfig
      - *usr-lib
      - where: container
        text: Add it to the path in the image.
        commands: ["ENV LD_LIBRARY_PATH={elsewhere|first|dir}${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"]
    verify: *loads
    sources: [*load]

  - id: library.other-version
    on: *absent
    when:
      library: {like: "*.so.*"}
      other_versions: {matches: '\.so[.\d]*$'}
      elsewhere: {exists: false}
      not: &same-with-number {other_versions: {matches: '/{library|regex}(\.\d[\d.+]*)$'}}
    area: version
    title: "{library|base|or:A library} is needed, but another version is installed"
    explanation: >-
      The number after .so names an interface, and the loader accepts no other number.[[ {needed_by|base} was built
      against another release than this system's.]][[ The system has {other_versions|base}.]] A link under the old name
      may load, and then crash.
    fixes:
      - where: board
        text: >-
          Install {library|or:that version}[[ from {package.comes_from}]], or rebuild {needed_by|base|or:the program}
          against the release that is installed.
      - {where: image, text: "Build {needed_by|base|or:the program} and {library|base|or:the library} together."}
      - {where: container, text: "Rebuild the image for the host's release, and mount or link its libraries."}
    verify: *loads
    sources: [*load]

  - id: library.link-missing
    on: *absent
    when: {all: [*same-with-number], elsewhere: {exists: false}}
    area: library
    title: "{library} is installed only under a longer name"
    explanation: >-
      It is asked for as {library}[[ by {needed_by|base}]], but there is only {other_versions|base}. The link
      without a version is often in the -dev package, and copying can drop links.
    fixes:
      - where: board
        text: Add the link.
        actions: [{do: link, path: "{other_versions|first|dir}/{library}", to: "{other_versions|first|base}"}]
      - {where: image, text: "Ship the link with the library, or install its -dev package."}
      - {where: container, text: Add the same link in the container's image.}
    verify: *loads
    sources: [*load]

  - id: library.denied
    on: {probe: *linked, reason: denied}
    area: permission
    title: "{platform.user|or:The program} may not read {library|base|or:a library}"
    explanation: "The file, or a folder above it, is not accessible to this account[[: {problem}]]."
    fixes:
      - where: board
        text: Let everyone read it, and enter the folders above it.
        commands: ["chmod a+x {file|dir}", "chmod a+r {file}"]
      - {where: image, text: Install it and its folders with mode 0755.}
    verify: ["su {platform.user} -s /bin/sh -c 'test -r {file}'", npu-doctor check]
    sources: [*load]

  - id: library.corrupt
    on: {probe: *linked, reason: corrupt}
    area: library
    title: "{library|base|or:A library} is damaged"
    explanation: >-
      The loader finds {file|or:the file}, but cannot use it[[: {problem}]]. Usual causes are a copy that was cut short,
      a Git LFS pointer, and a link that an archive turned into text.
    fixes:
      - *apt
      - {where: board, text: "Copy it again[[ from {package.comes_from}]], keeping links (cp -a), and run sync."}
      - *yocto
      - *buildroot
    verify: *loads
    sources: [*load]

  - id: library.wrong-machine
    on: {probe: *linked, reason: wrong-machine}
    area: library
    title: "{library|base|or:A library} is built for another processor"
    explanation: >-
      This system[[ ({platform.machine})]] cannot load {file|or:it}[[ ({problem})]]. SDKs have files of the same name
      for the PC, the board and its coprocessors.
    fixes:
      - where: board
        text: Replace it with the build for {platform.machine|or:the board}[[, from {package.comes_from}]].
      - {where: image, text: "Build it with the target's toolchain, or take the SDK's file for the target."}
      - {where: container, text: "Build the image for the board's processor, as with --platform linux/arm64."}
    verify: *loads
    sources: [*load]

  - id: library.wrong-libc
    on: {probe: *linked, reason: wrong-libc}
    area: library
    title: "{library|base|or:A library} is built for another C library"
    explanation: >-
      Builds for glibc, musl, Android (bionic) and QNX cannot be mixed, even on the same processor.[[ {file} is for
      {libc}, and this system has {platform.libc}.]]
    fixes:
      - where: board
        text: Replace it with the build for {platform.libc|or:this system}[[, from {package.comes_from}]].
      - {where: container, text: "Use a base image with the C library that it was built for: Alpine has musl."}
    verify: *loads
    sources: [*load]

  - id: library.version-missing
    on: {probe: *linked, reason: version-missing}
    area: version
    title: "{needed_by|base|or:A program or library} was built for a newer {library|base|or:system}"
    explanation: >-
      It needs the symbol version {version|or:of a later release}[[, but {file} ends at {newest}]]. A binary runs only
      on a system at least as new as the one that it was built on.
    fixes:
      - where: board
        text: >-
          Use a build of {needed_by|base|or:it} for this system[[ ({platform.distribution})]], or rebuild it with this
          system's toolchain. Do not replace the C library by hand.
      - {where: image, text: "Build it with the image's own toolchain or SDK, or move to a newer release."}
      - {where: container, text: "Use a newer base image[[, one that has {version}]]."}
    verify: *loads
    sources: [https://github.com/bminor/glibc/blob/master/elf/dl-version.c]

  - id: library.symbol-undefined
    on: {probe: *linked, reason: symbol-undefined}
    area: version
    title: "{library|base|or:A library} needs {symbol|first|or:a symbol}, which no library defines"
    explanation: >-
      It was built against another release of a library that it uses, or without linking that library. It fails when it
      is loaded, or at the first call.
    fixes:
      - &same-release
        where: board
        text: >-
          Install {library|base|or:it} and the libraries that it works with from the same release[[ of
          {package.comes_from}]]. Check that no other copy comes first, in LD_LIBRARY_PATH or /usr/local/lib.
      - {where: image, text: "Build it and its dependencies from the same BSP release."}
    verify: *loads
    sources: [&lookup https://man7.org/linux/man-pages/man3/dlsym.3.html]

  - id: library.entry-point-missing
    on: {probe: library, reason: entry-point-missing}
    area: version
    title: "{library|base|or:A library} does not export {symbol|first|or:an entry point}"
    explanation: >-
      The library loads, but lacks what its caller looks up by name. It is from another release, or is a different
      library with the same name.[[ {purpose}]]
    fixes: [*same-release, *yocto]
    verify: npu-doctor check
    sources: [*lookup]
