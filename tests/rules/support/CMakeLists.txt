add_library(rules_support STATIC examples.cpp played.cpp printers.cpp)
target_include_directories(rules_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(rules_support PUBLIC adjutant_rules PRIVATE GTest::gtest)
