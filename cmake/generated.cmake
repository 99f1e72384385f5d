# The readers of the FlatBuffers schemas, and the rule packs as C++.
set(GENERATED_DIR ${PROJECT_BINARY_DIR}/generated)
find_program(FLATC flatc REQUIRED)

foreach(schema tflite dlc)
  set(source ${PROJECT_SOURCE_DIR}/src/formats/models/${schema}.fbs)
  add_custom_command(OUTPUT ${GENERATED_DIR}/${schema}_generated.h
                     COMMAND ${FLATC} --cpp -o ${GENERATED_DIR} ${source} DEPENDS ${source} VERBATIM)
  list(APPEND SCHEMA_HEADERS ${GENERATED_DIR}/${schema}_generated.h)
endforeach()

# The first python3 on the PATH may be a virtual environment's, without the distribution's PyYAML.
foreach(python ${PYTHON_WITH_YAML} python3 /usr/bin/python3)
  execute_process(COMMAND ${python} -c "import sys, yaml; print(sys.executable, end='')" OUTPUT_VARIABLE found ERROR_QUIET)
  if(found)
    break()
  endif()
endforeach()
if(NOT found)
  message(FATAL_ERROR "The build needs Python 3 with PyYAML (python3-yaml); name one with -DPYTHON_WITH_YAML=PATH")
endif()
set(PYTHON_WITH_YAML ${found})

file(GLOB_RECURSE RULE_FILES CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.yaml)
# Rewritten only when the list changes, so that removing a pack also rebuilds.
file(CONFIGURE OUTPUT ${GENERATED_DIR}/rule_files.txt CONTENT "${RULE_FILES}")
add_custom_command(
  OUTPUT ${GENERATED_DIR}/built_in_rules.cpp
  COMMAND ${PYTHON_WITH_YAML} ${PROJECT_SOURCE_DIR}/cmake/pack_rules.py ${PROJECT_SOURCE_DIR}
          ${GENERATED_DIR}/built_in_rules.cpp ${PACK_RULES_OPTIONS}
  DEPENDS ${RULE_FILES} ${GENERATED_DIR}/rule_files.txt ${PROJECT_SOURCE_DIR}/cmake/pack_rules.py VERBATIM)
list(APPEND GENERATED_SOURCES ${GENERATED_DIR}/built_in_rules.cpp)
