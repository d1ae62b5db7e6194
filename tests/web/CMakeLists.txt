# Each NAME.test.ts drives the real program in Chromium, as the test web.NAME.
file(GLOB browser_tests CONFIGURE_DEPENDS *.test.ts)
foreach(file ${browser_tests})
  cmake_path(GET file STEM name)
  add_test(NAME web.${name} COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/web/scripts/test.js ${name})
  set_tests_properties(web.${name} PROPERTIES
                       ENVIRONMENT ADJUTANT_PROGRAM=${PROJECT_BINARY_DIR}/adjutant)
endforeach()
