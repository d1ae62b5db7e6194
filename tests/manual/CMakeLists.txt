# Each page of the manual is the test manual.NAME, which runs its examples and follows its links.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page README.md ${pages})
  cmake_path(GET page STEM name)
  adjutant_script_test(manual.${name} page.sh ${page})
endforeach()
adjutant_script_test(manual.problem_types problem_types.sh)
