find_package(Iconv REQUIRED)

adjutant_layer(encoding)
target_link_libraries(adjutant_encoding PRIVATE Iconv::Iconv)
