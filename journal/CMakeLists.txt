find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(ROCKSDB REQUIRED IMPORTED_TARGET GLOBAL rocksdb)
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium)
find_package(fmt REQUIRED)
find_package(OpenSSL 3 REQUIRED)

adjutant_layer(journal)
target_link_libraries(adjutant_journal PRIVATE PkgConfig::ROCKSDB PkgConfig::SODIUM fmt::fmt
                                               OpenSSL::Crypto Threads::Threads)
