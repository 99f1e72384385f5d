# Fails an image's build unless npu-doctor shows that its NPU will work. In the image's recipe:
#
#   inherit npu-doctor-check
#   NPU_DOCTOR_REQUIRE = "galcore:tflite"
#
# docs/pipelines.md describes the variables.

NPU_DOCTOR_REQUIRE ??= ""
NPU_DOCTOR_WAIVERS ??= ""
NPU_DOCTOR_BASELINE ??= ""
NPU_DOCTOR_MODELS ??= ""
NPU_DOCTOR_OPTIONS ??= ""
NPU_DOCTOR_IMAGE ??= ""
NPU_DOCTOR_BOOT_FILES ??= "${@d.getVar('IMAGE_BOOT_FILES') or ''}"
NPU_DOCTOR_REPORT ??= "${DEPLOY_DIR_IMAGE}/${@d.getVar('IMAGE_LINK_NAME') or d.getVar('PN')}.npu-doctor"
# The static binary: OpenEmbedded has no native libudev or yaml-cpp to build one with.
NPU_DOCTOR_BINARY ??= "${NPU_DOCTOR_SOURCE}/dist/npu-doctor-${BUILD_ARCH}"

python do_npu_doctor_check() {
    import sys
    sys.path.append(d.expand("${NPU_DOCTOR_LAYER}/lib"))
    import npu_doctor_gate

    try:
        bb.note(npu_doctor_gate.check(lambda name: (d.getVar(name) or "").strip()))
    except npu_doctor_gate.Refusal as refusal:
        bb.fatal(str(refusal))
}
do_npu_doctor_check[doc] = "Checks that the finished image's NPU will work"
# Waivers expire, so an earlier pass says nothing about today.
do_npu_doctor_check[nostamp] = "1"
# The boot files come from other recipes.
do_npu_doctor_check[recrdeptask] += "do_deploy"
addtask npu_doctor_check after do_image_complete before do_build
