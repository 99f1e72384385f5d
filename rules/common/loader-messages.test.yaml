tests:
  - name: common-log-glibc-missing
    log: >-
      ./demo: error while loading shared libraries: libatomic.so.1: cannot open shared object file: No such file or
      directory
    near_miss: 'libatomic.so.1 => /usr/lib/libatomic.so.1 (0x0000ffff9a000000)'
    fires: library.missing
    says: [libatomic1]
  - name: common-log-ctypes-missing
    log: 'OSError: /usr/lib/libacme_delegate.so: cannot open shared object file: No such file or directory'
    fires: library.missing
    says: ['^libacme_delegate.so is not']
  - name: common-log-delegate-dependency
    log: >-
      INFO: Unable to load external delegate from : /usr/lib/libx_delegate.so (libnn.so: cannot open shared object file:
      No such file or directory)
    fires: library.missing
    says: ['^libnn.so is not']
  - name: common-log-bare-dlerror
    log: 'dlopen: libnn.so: cannot open shared object file: No such file or directory'
    near_miss: '[WARNING] optional plug-in: libnn.so: cannot open shared object file: No such file or directory'
    fires: library.missing
  - name: common-log-ldd
    log: 'libnn.so.2 => not found'
    fires: library.missing
  - name: common-log-library-denied
    log: 'ImportError: libnn.so: cannot open shared object file: Permission denied'
    fires: library.denied
  - name: common-log-file-too-short
    log: 'OSError: /usr/lib/libnn.so: file too short'
    fires: library.corrupt
    says: [/usr/lib/libnn.so]
  - name: common-log-elf-class
    log: './demo: error while loading shared libraries: libnn.so: wrong ELF class: ELFCLASS32'
    fires: library.wrong-machine
  - name: common-log-android-library-on-glibc
    log: 'OSError: /usr/lib/aarch64-linux-gnu/libc.so: invalid ELF header'
    fires: library.wrong-libc
  - name: common-log-glibc-library-on-android
    log: 'CANNOT LINK EXECUTABLE "./demo": library "libc.so.6" not found: needed by main executable'
    fires: library.wrong-libc
  - name: common-log-glibc-library-on-musl
    log: 'Error relocating /usr/lib/libnn.so: __snprintf_chk: symbol not found'
    fires: library.wrong-libc
  - name: common-log-glibc-version
    log: "./demo: /lib/libc.so.6: version `GLIBC_2.38' not found (required by /usr/lib/libnn.so)"
    near_miss: "./demo: /lib/libnn.so: weak version `NN_2' not found (required by ./demo)"
    fires: library.version-missing
    says: ['^libnn.so was built for a newer libc.so.6']
  - name: common-log-symbol-lookup
    log: './demo: symbol lookup error: /usr/lib/libnn.so: undefined symbol: nn_gemm'
    near_miss: '812: /usr/lib/libnn.so: error: symbol lookup error: undefined symbol: nn_hook (fatal)'
    fires: library.symbol-undefined
    says: ['^libnn.so needs nn_gemm']
  - name: common-log-bare-undefined-symbol
    log: 'dlerror: /usr/lib/libnn.so: undefined symbol: nn_gemm'
    fires: library.symbol-undefined
  - name: common-log-symbol-version
    log: './demo: relocation error: /usr/lib/libnn.so: symbol nn_run version NN_2 not defined in file libcore.so'
    fires: library.symbol-undefined
  - name: common-log-entry-point
    log: 'AttributeError: /usr/lib/libnn.so: undefined symbol: tflite_plugin_create_delegate'
    fires: library.entry-point-missing
  - name: common-log-static-tls
    log: 'ImportError: /usr/lib/libgomp.so.1: cannot allocate memory in static TLS block'
    near_miss: loaded /usr/lib/libgomp.so.1
    fires: library.static-tls
    says: [LD_PRELOAD=/usr/lib/libgomp.so.1]
  - name: common-log-noexec
    log: 'OSError: /tmp/libnn.so: failed to map segment from shared object'
    near_miss: loaded /tmp/libnn.so
    fires: library.cannot-map
  - name: common-log-musl-missing
    log: 'Error loading shared library libstdc++.so.6: No such file or directory (needed by /usr/bin/demo)'
    fires: library.missing
    says: ['demo, which needs it']
  - name: common-log-musl-format
    log: 'OSError: Error loading shared library /usr/lib/libnn.so: Exec format error'
    fires: library.wrong-machine
  - name: common-log-musl-symbol
    log: 'Error relocating /usr/lib/libnn.so: nn_gemm: symbol not found'
    fires: library.symbol-undefined
  - name: common-log-android-missing
    log: 'java.lang.UnsatisfiedLinkError: dlopen failed: library "libnn.so" not found'
    near_miss: "E FBI     : Can't load library: dlopen failed: library \"libmagtsync.so\" not found"
    fires: library.missing
  - name: common-log-android-symbol
    log: 'dlopen failed: cannot locate symbol "nn_gemm" referenced by "/data/local/tmp/libnn.so"...'
    fires: library.symbol-undefined
  - name: common-log-android-machine
    log: 'dlopen failed: "/data/local/tmp/libnn.so" is 32-bit instead of 64-bit'
    fires: library.wrong-machine
  - name: common-log-android-magic
    log: 'dlopen failed: "/data/local/tmp/libnn.so" has bad ELF magic: 76657273'
    fires: library.corrupt
  - name: common-log-qnx-missing
    log: 'ldd:FATAL: Could not load library libc++.so.2'
    fires: library.missing
    says: ['^libc\+\+.so.2 is not']
  - name: common-log-qnx-symbol
    log: 'ldd:FATAL: Unresolved symbol "nn_gemm" called from Executable'
    fires: library.symbol-undefined
  - name: common-log-qnx-symbols
    log: |
      unknown symbol: nn_gemm
      ldd:FATAL: Could not resolve all symbols
    near_miss: 'unknown symbol: nn_hook'
    fires: library.symbol-undefined
  - name: common-log-program-for-the-pc
    log: '-bash: ./demo: cannot execute binary file: Exec format error'
    fires: library.wrong-machine
  - name: common-log-bad-interpreter
    log: '-bash: ./run.py: /opt/venv/bin/python: bad interpreter: No such file or directory'
    fires: app.interpreter-missing
    says: [/opt/venv/bin/python of run.py]
  - name: common-log-required-file
    log: 'bash: ./demo: cannot execute: required file not found'
    fires: app.interpreter-missing
  - name: common-log-optional-libraries
    log: >-
      W dso_loader.cc:64] Could not load dynamic library 'libcudart.so.11.0'; dlerror: libcudart.so.11.0: cannot open
      shared object file: No such file or directory

      (gst-plugin-scanner:812): GStreamer-WARNING **: Failed to load plugin 'libgstx.so': libx.so.1: cannot open shared
      object file: No such file or directory

      ERROR: ld.so: object 'libx.so' from LD_PRELOAD cannot be preloaded (cannot open shared object file): ignored.

      python3: /usr/lib/libz.so.1: no version information available (required by python3)
    healthy: true
  - name: common-log-unrelated-plug-ins
    log: |
      sshd[400]: PAM unable to dlopen(pam_lastlog.so): pam_lastlog.so: cannot open shared object file: No such file
      Failed to open VDPAU backend libvdpau_va_gl.so: cannot open shared object file: No such file or directory
    healthy: true
  - name: log-noise-of-a-working-pipeline
    log: |
      88.100000 s:  VX_ZONE_INFO: Globally Enabled VX_ZONE_ERROR
      Failed to load plugin '/usr/lib/gstreamer-1.0/libgstqmlgl.so': libQt5Quick.so.5: cannot open shared object file
    healthy: true
    quiet: [log.unrecognised]
