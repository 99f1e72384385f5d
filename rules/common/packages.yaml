# Where a library comes from. Vendor packs put their own rows before these.
# `layer` and `repository` say where the Yocto and apt packages are, unless that is the distribution itself.
tables:
  - id: package
    rows:
      - when: {library: {like: "libstdc++.so*"}}
        yocto: libstdc++
        apt: libstdc++6
        buildroot: BR2_TOOLCHAIN_BUILDROOT_CXX=y
        buildroot_note: &toolchain That needs Buildroot's internal toolchain, and a full rebuild.
        comes_from: &gcc GCC's runtime
      - when: {library: {like: "libgcc_s.so*"}, platform.os_release: {matches: '\b(buster|bionic)\b'}}
        apt: libgcc1
        comes_from: *gcc
      - {when: {library: {like: "libgcc_s.so*"}}, yocto: libgcc, apt: libgcc-s1, comes_from: *gcc}
      - {when: {library: {like: "libatomic.so*"}}, yocto: libatomic, apt: libatomic1, comes_from: *gcc}
      - {when: {library: {like: "libgomp.so*"}}, yocto: libgomp, apt: libgomp1, comes_from: *gcc,
         buildroot: BR2_GCC_ENABLE_OPENMP=y, buildroot_note: *toolchain}
      - {when: {library: [libc.so.6, libm.so.6, libdl.so.2, libpthread.so.0, librt.so.1]}, yocto: glibc, apt: libc6}
      - {when: {library: libc++.so.1}, yocto: libcxx, apt: libc++1, comes_from: &llvm LLVM's runtime,
         layer: &clang meta-clang (in openembedded-core from Yocto 5.3 on)}
      - {when: {library: libc++abi.so.1}, yocto: libcxx, apt: libc++abi1, comes_from: *llvm, layer: *clang}
      - {when: {library: libc++_shared.so}, comes_from: the Android NDK}
      - {when: {library: libz.so.1}, yocto: zlib, apt: zlib1g, buildroot: BR2_PACKAGE_ZLIB=y}
      - {when: {library: libzstd.so.1}, yocto: libzstd, apt: libzstd1, buildroot: BR2_PACKAGE_ZSTD=y}
      - {when: {library: libexpat.so.1}, yocto: expat, apt: libexpat1, buildroot: BR2_PACKAGE_EXPAT=y}
      - {when: {library: libyaml-0.so.2}, yocto: libyaml, apt: libyaml-0-2, buildroot: BR2_PACKAGE_LIBYAML=y}
      - {when: {library: libbsd.so.0}, yocto: libbsd, apt: libbsd0, buildroot: BR2_PACKAGE_LIBBSD=y}
      - {when: {library: libmd.so.0}, yocto: libmd, apt: libmd0, buildroot: BR2_PACKAGE_LIBMD=y}
      - {when: {library: libudev.so.1}, yocto: libudev, apt: libudev1,
         buildroot: BR2_ROOTFS_DEVICE_CREATION_DYNAMIC_EUDEV=y}
      - {when: {library: libdrm.so.2}, yocto: libdrm, apt: libdrm2, buildroot: BR2_PACKAGE_LIBDRM=y}
      - {when: {library: libgbm.so.1}, yocto: libgbm, apt: libgbm1, comes_from: &gpu the GPU's driver package}
      - {when: {library: libEGL.so.1}, apt: libegl1, comes_from: *gpu}
      - {when: {library: libGLESv2.so.2}, apt: libgles2, comes_from: *gpu}
      - {when: {library: libGL.so.1}, apt: libgl1, comes_from: *gpu}
      - {when: {library: libOpenCL.so.1}, yocto: opencl-icd-loader, apt: ocl-icd-libopencl1, comes_from: *gpu,
         layer: meta-oe}
      - {when: {library: libwayland-client.so.0}, yocto: wayland, apt: libwayland-client0,
         buildroot: BR2_PACKAGE_WAYLAND=y}
      - {when: {library: libwayland-server.so.0}, yocto: wayland, apt: libwayland-server0,
         buildroot: BR2_PACKAGE_WAYLAND=y}
      - {when: {library: &glib [libglib-2.0.so.0, libgthread-2.0.so.0], distro.debian: {at_least: 13}},
         apt: libglib2.0-0t64}
      - {when: {library: *glib}, yocto: glib-2.0, apt: libglib2.0-0,
         buildroot: BR2_PACKAGE_LIBGLIB2=y}
      - {when: {library: libgstreamer-1.0.so.0}, yocto: gstreamer1.0, apt: libgstreamer1.0-0,
         buildroot: BR2_PACKAGE_GSTREAMER1=y}
      - {when: {library: {like: "libpython3*"}}, yocto: libpython3, comes_from: the Python of that version,
         buildroot: BR2_PACKAGE_PYTHON3=y}
      # What a check or message says of its own library does not hold for that library's dependencies.
      - when: &its-own {any: [{reason: [missing, entry-point-missing]}, {line: {exists: true}}]}
        yocto: "{yocto}"
        apt: "{apt}"
        buildroot: "{buildroot}"
        comes_from: "{comes_from}"
        repository: "{repository}"
  - id: asked-for
    rows:
      - {when: *its-own, purpose: "{purpose}"}
  # What cannot load without the library. A program that would only open it later is no such thing.
  - id: dependent
    rows:
      - {when: {reason: missing}}
      - {file: "{needed_by}"}
  # Where only a log names the fault, no check may cover it, so a confirmation must look at the thing itself.
  - id: log-only
    rows:
      - {when: {reason: {exists: true}}}
      - {library: "{library}", module: "{module}", name: "{name}", path: "{path}"}
