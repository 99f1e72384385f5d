SUMMARY = "Tells why a board's NPU does not work, and how to fix it"
LICENSE = "MIT"
LIC_FILES_CHKSUM = "file://LICENSE;md5=9bae1d920e089b38ff914e875f98dc04"

FILESEXTRAPATHS:prepend = "${NPU_DOCTOR_SOURCE}:"
SRC_URI = " \
    file://CMakeLists.txt;subdir=${BP} \
    file://LICENSE;subdir=${BP} \
    file://cmake;subdir=${BP} \
    file://docs;subdir=${BP} \
    file://include;subdir=${BP} \
    file://packaging;subdir=${BP} \
    file://probes;subdir=${BP} \
    file://rules;subdir=${BP} \
    file://src;subdir=${BP} \
"

DEPENDS = " \
    cli11 dtc elfutils flatbuffers flatbuffers-native fmt kmod libarchive nlohmann-json protozero re2 \
    python3-pyyaml-native spdlog udev util-linux xz yaml-cpp zlib \
"

# A board seldom judges images.
PACKAGECONFIG ??= ""
PACKAGECONFIG[ext] = "-DNPU_DOCTOR_EXT=ON,-DNPU_DOCTOR_EXT=OFF,e2fsprogs"
PACKAGECONFIG[squashfs] = "-DNPU_DOCTOR_SQUASHFS=ON,-DNPU_DOCTOR_SQUASHFS=OFF,squashfs-tools-ng"

COMPATIBLE_HOST = "(aarch64|x86_64).*-linux"

inherit cmake pkgconfig python3native bash-completion

EXTRA_OECMAKE = "-DNPU_DOCTOR_TESTS=OFF -DPYTHON_WITH_YAML=${PYTHON}"

FILES:${PN} += "${datadir}/zsh"
