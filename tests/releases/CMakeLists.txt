# Each folder is what one release wrote, and the test releases.VERSION opens it.
file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} [0-9]*)
foreach(version ${releases})
  adjutant_script_test(releases.${version} open.sh ${version})
endforeach()
