find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBZIP REQUIRED IMPORTED_TARGET libzip)

adjutant_test(lists adjutant_lists rules_support PkgConfig::LIBZIP)
