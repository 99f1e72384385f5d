tests:
  - name: common-library-missing
    board: common-debian
    change: {remove: [/usr/lib/libacme.so]}
    fires: library.missing
    says: ['install .* libacme1']
  - name: common-library-dependency-missing
    board: common-acme
    change: {files: {/usr/lib/libacme-core.so.2: {elf: {needed: [libatomic.so.1]}}}}
    fires: library.missing
    says: [libatomic.so.1, 'libacme-core.so.2, which needs it', '= " libatomic"']
  - name: common-library-missing-with-log
    board: common-acme
    change: {remove: [/usr/lib/libacme-core.so.2]}
    log: 'OSError: libacme-core.so.2: cannot open shared object file: No such file or directory'
    fires: library.missing
    says: [OSError]
  - name: common-library-off-path
    board: common-acme
    change: {remove: [/usr/lib/libacme-core.so.2], files: {/opt/acme/lib/libacme-core.so.2: &whole-core {elf: {exports: [core_run]}}}}
    fires: library.off-path
    says: ['export LD_LIBRARY_PATH="/opt/acme/lib']
  - name: common-library-cache-stale
    board: common-acme
    assume:
      acme.library:
        reason: missing
        facts: {library: libacme.so, elsewhere: /usr/local/lib/libacme.so, uncached: true}
    fires: library.cache-stale
    says: [ldconfig]
  - name: common-library-cache-stale-without-ldconfig
    board: common-acme
    change:
      remove: [/usr/lib/libacme-core.so.2]
      files:
        /usr/local/lib/libacme-core.so.2: *whole-core
        /etc/ld.so.conf: /usr/local/lib
        /etc/ld.so.cache: "glibc-ld.so.cache1.1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"
    fires: library.cache-stale
    says: [export LD_LIBRARY_PATH]
  - name: common-library-other-version
    board: common-acme
    change: {remove: [/usr/lib/libacme-core.so.2], files: {/usr/lib/libacme-core.so.3: &core {elf: {}}}}
    fires: library.other-version
    says: [so.2, so.3]
  - name: common-library-link-missing
    board: common-acme
    change: {remove: [/usr/lib/libacme.so], files: {/usr/lib/libacme.so.1: {elf: {exports: [acme_open]}}}}
    fires: library.link-missing
    says: [ln -sf libacme.so.1 /usr/lib/libacme.so]
  - name: common-library-soname-link-missing
    board: common-acme
    change: {remove: [/usr/lib/libacme-core.so.2], files: {/usr/lib/libacme-core.so.2.4.1: *core}}
    fires: library.link-missing
    says: [ln -sf libacme-core.so.2.4.1 /usr/lib/libacme-core.so.2]
  - name: common-library-only-as-backup
    board: common-acme
    change: {remove: [/usr/lib/libacme-core.so.2], files: {/usr/lib/libacme-core.so.2.bak: *core}}
    fires: library.missing
  - name: common-library-denied
    board: common-user
    change: {files: {/usr/lib/libacme-core.so.2: {mode: "0600"}}}
    fires: library.denied
    says: [chmod]
  - name: common-library-truncated
    board: common-acme
    change: {files: {/usr/lib/libacme-core.so.2: {size: 100}}}
    fires: library.corrupt
  - name: common-library-for-the-pc
    board: common-acme
    change: {files: {/usr/lib/libacme.so: {elf: {machine: x86_64}}}}
    fires: library.wrong-machine
    says: [aarch64]
  - name: common-library-for-android
    board: common-acme
    change: {files: {/usr/lib/libacme.so: {elf: {needed: [libc.so, liblog.so]}}}}
    fires: library.wrong-libc
    says: [is for bionic]
  - name: common-library-for-newer-glibc
    board: common-acme
    change: {files: {/usr/lib/libacme-core.so.2: {elf: {needed: {libc.so.6: [__isoc23_strtol@GLIBC_2.38]}}}}}
    fires: library.version-missing
    says: [GLIBC_2.38]
  - name: common-library-symbol-undefined
    board: common-acme
    change: {files: {/usr/lib/libacme-core.so.2: *core}}
    fires: library.symbol-undefined
    says: [core_run]
  - name: common-library-entry-point-missing
    board: common-acme
    change: {files: {/usr/lib/libacme.so: *core}}
    fires: library.entry-point-missing
    says: [acme_open]
  - name: common-loader-elsewhere
    board: common-acme
    change: {files: {/usr/bin/demo: {mode: "0755", elf: {interpreter: /lib64/ld-linux-aarch64.so.1, needed: [libc.so.6]}}}}
    given: {app: /usr/bin/demo}
    fires: library.loader-elsewhere
    says: [ln -sf /lib/ld-linux-aarch64.so.1 /lib64/ld-linux-aarch64.so.1]
  - name: common-library-made-known-to-all
    board: common-acme
    change:
      remove: [/usr/lib/libacme-core.so.2]
      files: {/opt/acme/lib/libacme-core.so.2: *core, /sbin/ldconfig: {mode: "0755", elf: {}}}
    fires: library.off-path
    says: ['grep -qsxF /opt/acme/lib /etc/ld.so.conf \|\|']
  - name: common-library-not-needed-by-the-program
    board: common-acme
    change: {remove: [/usr/lib/libacme.so]}
    given: {app: /usr/bin/demo}
    fires: library.missing
    says: ['does not find libacme.so\. npu-doctor check --app /usr/bin/demo']
