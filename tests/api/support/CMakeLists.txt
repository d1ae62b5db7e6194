add_library(api_support STATIC contract.cpp served_club.cpp)
target_include_directories(api_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(api_support PUBLIC adjutant_api adjutant_journal adjutant_http_client GTest::gtest)
