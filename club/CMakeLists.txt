find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(TURBOJPEG REQUIRED IMPORTED_TARGET GLOBAL libturbojpeg)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)

add_subdirectory(games)

adjutant_layer(club)
# The journal is private, so that the API can reach it only through club/.
target_link_libraries(adjutant_club PUBLIC adjutant_games
                      PRIVATE adjutant_journal adjutant_schemas PkgConfig::TURBOJPEG PkgConfig::ZSTD
                              Threads::Threads)
