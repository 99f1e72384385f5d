# One object library for each folder, and `npu_doctor`, which links them all.
# They are not archives, because nothing refers to a probe: a linker would drop it.
add_library(npu_doctor INTERFACE)
target_include_directories(npu_doctor INTERFACE include)
target_link_libraries(npu_doctor INTERFACE npu_doctor_dependencies)

function(add_layer name)
  add_library(layer_${name} OBJECT ${ARGN})
  target_include_directories(layer_${name} PRIVATE include)
  target_link_libraries(layer_${name} PRIVATE npu_doctor_dependencies)
  target_sources(npu_doctor INTERFACE $<TARGET_OBJECTS:layer_${name}>)
endfunction()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} src/* probes)
foreach(folder ${folders})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/src/cli/main\\.cpp$")
  foreach(reader EXT SQUASHFS)
    string(TOLOWER ${reader} file)
    if(NOT NPU_DOCTOR_${reader})
      list(FILTER sources EXCLUDE REGEX "/src/image/${file}\\.cpp$")
    endif()
  endforeach()
  string(MAKE_C_IDENTIFIER ${folder} name)
  add_layer(${name} ${sources})
  # What is not run for each symbol, path or line is optimised for size, which keeps the static binary under 8 MB.
  if(NOT folder MATCHES "^src/(base|logs|target)$")
    target_compile_options(layer_${name} PRIVATE $<$<CONFIG:Release>:-Os>)
  endif()
  # Unoptimised, these would take most of the sanitized tests' time.
  if(NPU_DOCTOR_SANITIZE AND folder MATCHES "^src/(base|rules|target)$")
    target_compile_options(layer_${name} PRIVATE -O1)
  endif()
endforeach()
set_source_files_properties(src/system/loader/symbol_binding.cpp src/formats/elf.cpp src/formats/yaml.cpp
                            src/rules/template.cpp
                            PROPERTIES COMPILE_OPTIONS $<$<OR:$<CONFIG:Release>,$<BOOL:${NPU_DOCTOR_SANITIZE}>>:-O2>)

if(NPU_DOCTOR_STATIC_SYSROOT)
  add_library(left_out OBJECT cmake/left_out.c)
  target_compile_options(left_out PRIVATE -Os)
  target_sources(npu_doctor INTERFACE $<TARGET_OBJECTS:left_out>)
endif()

add_layer(generated ${GENERATED_SOURCES})
target_sources(layer_src_formats PRIVATE ${SCHEMA_HEADERS})
target_include_directories(layer_src_formats SYSTEM PRIVATE ${GENERATED_DIR})
target_compile_definitions(layer_src_image PRIVATE NPU_DOCTOR_EXT=$<BOOL:${NPU_DOCTOR_EXT}>
                                                   NPU_DOCTOR_SQUASHFS=$<BOOL:${NPU_DOCTOR_SQUASHFS}>)
target_compile_definitions(layer_src_diagnosis PRIVATE NPU_DOCTOR_VERSION="${PROJECT_VERSION}")
