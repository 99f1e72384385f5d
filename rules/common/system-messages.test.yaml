tests:
  - name: common-log-overlay-inapplicable
    log: 'failed on fdt_overlay_apply(): FDT_ERR_NOTFOUND'
    near_miss: 'Applying Overlay: npu.dtbo'
    fires: boot.overlay-inapplicable
  - name: common-log-overlay-not-loaded
    log: "Failed to load 'overlays/npu.dtbo'"
    near_miss: "Failed to load 'uEnv.txt'"
    fires: boot.overlay-file-missing
    says: [npu.dtbo]
  - name: common-log-other-overlay-on-a-healthy-board
    board: common-acme
    log: "Failed to load 'overlays/camera.dtbo'"
    healthy: true
  - name: common-log-module-not-found
    log: 'modprobe: FATAL: Module acme not found in directory /lib/modules/6.1.0'
    near_miss: 'modprobe: FATAL: Module br_netfilter not found in directory /lib/modules/6.1.0'
    fires: module.not-installed
    says: [modprobe acme]
  - name: common-log-version-magic
    log: "[    4.1] acme: version magic '5.15.0 SMP preempt aarch64' should be '6.1.0 SMP preempt aarch64'"
    near_miss: '[    4.1] acme: loading out-of-tree module taints kernel.'
    fires: module.other-kernel
    says: ['for 5.15.0, and the kernel is 6.1.0']
  - name: common-log-module-format
    log: 'insmod: ERROR: could not insert module /tmp/acme.ko: Invalid module format'
    fires: module.other-kernel
    says: [module acme was]
  - name: common-log-module-symbol
    log: "insmod: can't insert 'acme.ko': unknown symbol in module, or unknown parameter"
    fires: module.dependency-missing
  - name: common-log-module-unsigned
    log: "modprobe: ERROR: could not insert 'acme': Key was rejected by service"
    near_miss: 'acme: module verification failed: signature and/or required key missing - tainting kernel'
    fires: module.unsigned
  - name: common-log-npu-firmware
    log: 'acme 1000.npu: Direct firmware load for acme/npu.bin failed with error -2'
    severity: error
    near_miss: 'touch 0-0038: Direct firmware load for input.bin failed with error -2'
    fires: firmware.missing
  - name: common-log-spare-firmware
    log: 'remoteproc remoteproc3: Direct firmware load for spare-fw failed with error -2'
    severity: info
    fires: firmware.missing
  - name: common-log-bad-segment
    log: 'remoteproc remoteproc9: bad phdr da 0x90000000 mem 0x1000'
    fires: firmware.outside-carveout
  - name: common-log-core-crashed
    log: 'remoteproc remoteproc1: crash detected in 2000.dsp: type watchdog'
    near_miss: |
      remoteproc remoteproc1: crash detected in 2000.dsp: type watchdog
      remoteproc remoteproc1: remote processor 2000.dsp is now up
    fires: remoteproc.crashed
  - name: common-log-working-kernel
    log: |
      platform regulatory.0: Direct firmware load for regulatory.db failed with error -2
      remoteproc remoteproc0: Direct firmware load for modem.mbn failed with error -2
      remoteproc remoteproc0: request_firmware failed: -2
      moal: disagrees about version of symbol module_layout
      Aborted journal transaction replayed
    healthy: true
  - name: common-strace-denied
    log: |
      openat(AT_FDCWD, "/dev/acme", O_RDWR) = -1 EACCES (Permission denied)
      +++ exited with 1 +++
    near_miss: |
      openat(AT_FDCWD, "/dev/acme", O_RDWR) = -1 EACCES (Permission denied)
      +++ exited with 0 +++
    fires: device.denied
    says: [/dev/acme]
  - name: common-strace-cgroup
    log: |
      openat(AT_FDCWD, "/dev/acme", O_RDWR) = -1 EPERM (Operation not permitted)
      +++ exited with 1 +++
    near_miss: |
      openat(AT_FDCWD, "/dev/acme", O_RDWR) = -1 EPERM (Operation not permitted)
      +++ exited with 0 +++
    fires: device.blocked-by-cgroup
    says: ['--device /dev/acme']
  - name: common-strace-missing
    log: |
      openat(AT_FDCWD, "/dev/acme", O_RDWR) = -1 ENOENT (No such file or directory)
      +++ exited with 1 +++
    near_miss: |
      openat(AT_FDCWD, "/dev/tty", O_RDWR) = -1 ENXIO (No such device or address)
      +++ exited with 1 +++
    fires: device.missing
  - name: common-strace-devmem
    log: |
      openat(AT_FDCWD, "/dev/mem", O_RDWR) = -1 EPERM (Operation not permitted)
      +++ killed by SIGSEGV +++
    fires: devmem.no-capability
  - name: common-python-devmem
    log: "PermissionError: [Errno 13] Permission denied: '/dev/mem'"
    fires: devmem.no-capability
  - name: common-python-node-denied
    log: "PermissionError: [Errno 13] Permission denied: '/dev/acme'"
    fires: device.denied
  - name: common-python-node-missing
    log: "FileNotFoundError: [Errno 2] No such file or directory: '/dev/acme'"
    fires: device.missing
  - name: common-docker-node-missing
    log: 'error gathering device information while adding custom device "/dev/acme": no such file or directory'
    fires: device.missing
    says: [no /dev/acme]
  - name: common-gdb-crash
    log: |
      Program received signal SIGSEGV, Segmentation fault.
      #0  0x0000fffff7a01234 in ?? () from /usr/lib/libnn.so.2
      #1  0x0000fffff7b05678 in run () from /usr/lib/libother.so
    near_miss: 'rt_sigaction(SIGSEGV, {sa_handler=0x4012a0}, NULL, 8) = 0'
    fires: app.crashed
    says: ['\(SIGSEGV\) in libnn.so.2']
  - name: common-android-crash
    log: |
      F libc    : Fatal signal 11 (SIGSEGV), code 1 (SEGV_MAPERR), fault addr 0x0
      F DEBUG   :       #00 pc 000000000004e1a0  /vendor/lib64/libnn.so
    fires: app.crashed
    says: [in libnn.so]
  - name: common-shell-crash
    log: './run.sh: line 5:  1182 Segmentation fault      python3 demo.py'
    near_miss: Aborted by the user
    fires: app.crashed
  - name: common-service-crash
    log: 'systemd[1]: demo.service: Main process exited, code=dumped, status=11/SEGV'
    fires: app.crashed
  - name: common-crash-after-a-cause
    log: |
      OSError: libnn.so: cannot open shared object file: No such file or directory
      Segmentation fault (core dumped)
    fires: library.missing
  - name: common-illegal-instruction
    log: 'Illegal instruction (core dumped)'
    near_miss: |
      Program received signal SIGILL, Illegal instruction.
      0x0000fffff7c01234 in _armv8_sha512_probe () from /usr/lib/libcrypto.so.3
    fires: app.illegal-instruction
  - name: common-out-of-memory
    log: 'Out of memory: Killed process 812 (python3) total-vm:3145728kB'
    near_miss: Killed 3 idle workers
    fires: app.out-of-memory
    says: [python3]
  - name: common-shell-killed
    log: Killed
    fires: app.out-of-memory
  - name: common-log-unrelated-system-noise
    log: |
      modprobe: FATAL: Module g_ether not found in directory /lib/modules/6.6.3
      [    7.0] 8821cu: disagrees about version of symbol module_layout
      [   12.5] flexcan 308c0000.can can0: Bus error detected
      systemd[1]: weston.service: Main process exited, code=killed, status=11/SEGV
      tests/test_pool.py::test_MemoryError_is_handled PASSED
    healthy: true
  - name: common-log-stale-module-of-another-device
    board: nxp-evk
    log: "[    7.0] lt9611: disagrees about version of symbol module_layout"
    healthy: true
  - name: log-audio-dsp-crashed
    log: "[   19.100000] remoteproc remoteproc1: crash detected in 3000000.remoteproc: type fatal error"
    healthy: true
