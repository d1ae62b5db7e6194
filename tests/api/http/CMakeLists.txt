find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)

# Any test of a server may link this, and include "support/http_client.h".
add_library(adjutant_http_client STATIC ${PROJECT_SOURCE_DIR}/tests/support/http_client.cpp)
target_include_directories(adjutant_http_client PUBLIC ${PROJECT_SOURCE_DIR}/tests)

adjutant_test(http adjutant_transport adjutant_http_client OpenSSL::SSL ZLIB::ZLIB)
