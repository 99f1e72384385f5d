# What Android keeps from an app, and how an app's packaging hides its files from the DSP.
accelerator: hexagon
checks:
  # The adb shell runs with this folder on its path as a matter of course, so only Termux is judged.
  - id: qualcomm.vendor-folder
    title: Library path under Termux
    stage: Application
    role: advice
    when: {platform.os: android, env.PREFIX: {like: "/data/*/com.termux/*"}, env.LD_LIBRARY_PATH: {exists: true},
           given.backend: {not: [cpu, gpu]}}
    expect: {not: {env.LD_LIBRARY_PATH: {matches: '(^|:)(/system)?/vendor/lib64/?(:|$)'}}}
    detail: LD_LIBRARY_PATH is {env.LD_LIBRARY_PATH}

rules:
  - id: qualcomm.android-packed
    when: {not: {platform.os: [linux, qnx]}}
    area: library
    title: "The Android app holds {name|or:the skel} only inside its APK"
    explanation: >-
      Android's linker reads libraries straight from the APK, so by default they are not unpacked. FastRPC needs a real
      file, and finds nativeLibraryDir empty.
    fixes:
      - where: image
        text: Have Gradle unpack the libraries, and point ADSP_LIBRARY_PATH at nativeLibraryDir before the first call.
        commands: ["android { packaging { jniLibs { useLegacyPackaging = true } } }"]
    verify: "adb shell ls NATIVE_LIBRARY_DIR  # must list the skel"
    sources: [https://github.com/microsoft/onnxruntime/issues/31353,
              https://github.com/tensorflow/tensorflow/issues/39539]

  - id: qualcomm.shell-refused
    area: permission
    title: The program may not read the FastRPC shell
    explanation: >-
      FastRPC starts each DSP process from this file, and was denied it or its folder. Android hides /vendor/dsp from
      apps and the adb shell, which then depend on a system service to hand the file over.
    fixes:
      - where: board
        when: {qualcomm.os.android: false}
        text: Make the shell and the folders above it readable for the account. This finds it.
        commands: ["find -L /usr/share /usr/lib/dsp /dsp -name 'fastrpc_shell*_3' -ls"]
      - where: board
        when: {qualcomm.os.android: true}
        text: See whether it works as root. If so, the device's security policy is the cause, which its vendor sets.
    sources: [https://github.com/qualcomm/fastrpc/blob/v1.0.5/src/fastrpc_apps_user.c,
              https://github.com/chraac/llama.cpp/issues/41]

  - id: qualcomm.vendor-folder-on-path
    on: {check: qualcomm.vendor-folder}
    area: environment
    severity: info
    confidence: likely
    subject: LD_LIBRARY_PATH
    title: /vendor/lib64 is in LD_LIBRARY_PATH, which can stop a Termux program from using the DSP
    explanation: >-
      The vendor's libraries then hide system libraries of the same name. On some phones a DSP session opens only if
      this folder is not on the path.
    fixes:
      - {where: board, text: "If no session opens, take /vendor/lib64 out of the variable."}
    verify: "printenv LD_LIBRARY_PATH  # must not have /vendor/lib64"
    sources: [https://github.com/ggml-org/llama.cpp/issues/27677]

signatures:
  - match: 'library "(?P<library>lib(cdsprpc|OpenCL)\.so)" not found.* in namespace .?(clns|classloader)'
    candidates: [qualcomm.android-undeclared]
  # Programs look for these without needing them, so it counts who asks.
  - match: 'library "(?P<library>libadsprpc\.so)" not found: needed by .* in namespace .?(clns|classloader)'
    candidates: [qualcomm.android-undeclared]
  - match: >-
      (?P<library>lib(cdsprpc|OpenCL)\.so)"\) needed or dlopened by "\S*/libQnn(Gpu|\w+Stub)\.so" is not accessible for
      the namespace: \[name="(clns|classloader)
    candidates: [qualcomm.android-undeclared]
  - match: 'Error 0xd: open_shell failed for domain 3\b'
    unless_followed_by: Created user PD on domain|Successfully opened handle
    candidates: [qualcomm.shell-refused]
    checks: [qualcomm.shell, qualcomm.vendor-shell]
  # The FastRPC of older phones says this of optional files too, and is silent when it finds one.
  - kind: generic
    match: &absent 'fopen failed for (?P<name>lib\w*[Ss]kel\w*\.so)\. \(No such file'
    when: {not: {name: {like: "libsysmon*|libadspmsgd*|libQnn*|libSnpe*"}}}
    followed_by: remote handle open domain failed
    within: 4
    candidates: [qualcomm.own-skel-missing, qualcomm.android-packed, qualcomm.skel-off-path]
  - kind: generic
    match: *absent
    when: {name: {like: "libQnn*|libSnpe*"}}
    followed_by: remote handle open domain failed
    within: 4
    candidates: [qualcomm.skel-missing, qualcomm.android-packed, qualcomm.skel-off-path]
