adjutant_test(system_0_1_0 rules_support)

# Registers the system as that release's manual says: one more line in rules/systems.def. The real
# registry is compiled again with that list, under other names than the library's.
set(registered ${PROJECT_SOURCE_DIR}/rules/systems.def)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${registered})
file(READ ${registered} lines)
file(CONFIGURE OUTPUT include/rules/systems.def CONTENT "${lines}ADJUTANT_SYSTEM(ambuscade)\n")
target_include_directories(system_0_1_0_test BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_sources(system_0_1_0_test PRIVATE ${PROJECT_SOURCE_DIR}/rules/registry.cpp)
target_compile_definitions(system_0_1_0_test PRIVATE
  systems=systems_with_ambuscade system_named=named_with_ambuscade built_in_system=with_ambuscade)
