find_package(Threads REQUIRED)
add_library(npu_doctor_dependencies INTERFACE)
target_link_libraries(npu_doctor_dependencies INTERFACE Threads::Threads)

if(NPU_DOCTOR_STATIC_SYSROOT)
  set(folder ${NPU_DOCTOR_STATIC_SYSROOT}/usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
  set(GTest_DIR ${folder}/cmake/GTest)
  set(archives kmod udev cap yaml-cpp re2 elf fdt archive blkid ext2fs com_err squashfs acl nettle z lzma zstd lz4 bz2)
  list(TRANSFORM archives REPLACE "(.+)" "${folder}/lib\\1.a")
  list(JOIN archives "\n" lines)
  file(WRITE ${PROJECT_BINARY_DIR}/static-libraries.txt "${lines}\n")
  target_include_directories(npu_doctor_dependencies SYSTEM INTERFACE ${NPU_DOCTOR_STATIC_SYSROOT}/usr/include
                             ${NPU_DOCTOR_STATIC_SYSROOT}/usr/include/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
  # Debian has no archive of spdlog or fmt.
  target_compile_definitions(npu_doctor_dependencies INTERFACE SPDLOG_FMT_EXTERNAL)
  target_link_libraries(npu_doctor_dependencies INTERFACE ${archives})
  target_link_options(npu_doctor_dependencies INTERFACE -static)
  # Link-time optimisation keeps the file under 8 MB.
  target_compile_options(npu_doctor_dependencies INTERFACE -flto=auto)
  target_link_options(npu_doctor_dependencies INTERFACE -flto=auto -ffunction-sections -fdata-sections)
  # Its code is larger than arm64's. Fixed addresses and sharing equal functions and ends of strings make up for that,
  # and so does compressing the rules.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    set(PACK_RULES_OPTIONS --smaller)
    target_compile_options(npu_doctor_dependencies INTERFACE -fno-pie -fno-asynchronous-unwind-tables)
    target_link_options(npu_doctor_dependencies INTERFACE -fuse-ld=gold -Wl,--icf=all,-O2)
  endif()
  # What libfmt would hold, compiled once rather than in every file.
  set(fmt_source ${PROJECT_BINARY_DIR}/generated/fmt.cpp)
  file(CONFIGURE OUTPUT ${fmt_source} CONTENT "#include <fmt/format-inl.h>
template auto fmt::detail::dragonbox::to_decimal(float) noexcept -> decimal_fp<float>;
template auto fmt::detail::dragonbox::to_decimal(double) noexcept -> decimal_fp<double>;
template fmt::detail::locale_ref::locale_ref(const std::locale&);
template auto fmt::detail::locale_ref::get<std::locale>() const -> std::locale;
template auto fmt::detail::thousands_sep_impl(locale_ref) -> thousands_sep_result<char>;
template auto fmt::detail::decimal_point_impl(locale_ref) -> char;
")
  list(APPEND GENERATED_SOURCES ${fmt_source})
  return()
endif()

find_package(PkgConfig REQUIRED)
find_path(CLI11_INCLUDE_DIR CLI/CLI.hpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_library(FDT_LIBRARY fdt REQUIRED)
find_path(FLATBUFFERS_INCLUDE_DIR flatbuffers/flatbuffers.h REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)
if(NPU_DOCTOR_EXT)
  list(APPEND image_readers ext2fs com_err)
endif()
if(NPU_DOCTOR_SQUASHFS)
  list(APPEND image_readers libsquashfs1)
endif()
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET spdlog fmt libudev libkmod libelf libarchive yaml-cpp zlib blkid
                  liblzma ${image_readers})
# Built with CMake, as in older releases of OpenEmbedded, re2 installs no .pc file.
pkg_check_modules(RE2 IMPORTED_TARGET re2)
if(RE2_FOUND)
  # Debian's asks for an older C++ standard.
  list(FILTER RE2_CFLAGS_OTHER EXCLUDE REGEX "^-std=")
  set_property(TARGET PkgConfig::RE2 PROPERTY INTERFACE_COMPILE_OPTIONS ${RE2_CFLAGS_OTHER})
  target_link_libraries(npu_doctor_dependencies INTERFACE PkgConfig::RE2)
else()
  find_package(re2 CONFIG REQUIRED)
  target_link_libraries(npu_doctor_dependencies INTERFACE re2::re2)
endif()
 

target_include_directories(npu_doctor_dependencies SYSTEM INTERFACE ${CLI11_INCLUDE_DIR} ${FLATBUFFERS_INCLUDE_DIR}
                           ${PROTOZERO_INCLUDE_DIR})
target_link_libraries(npu_doctor_dependencies INTERFACE PkgConfig::LIBRARIES ${FDT_LIBRARY} nlohmann_json::nlohmann_json)
