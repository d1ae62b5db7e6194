find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(ROCKSDB REQUIRED IMPORTED_TARGET GLOBAL rocksdb)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET GLOBAL libzip)
find_package(fmt REQUIRED)
find_package(OpenSSL 3 REQUIRED)

add_subdirectory(values)

adjutant_layer(journal)
target_link_libraries(adjutant_journal PUBLIC adjutant_journal_values)
target_link_libraries(adjutant_journal PRIVATE PkgConfig::ROCKSDB PkgConfig::SODIUM fmt::fmt
                                               PkgConfig::LIBZIP OpenSSL::Crypto Threads::Threads)
