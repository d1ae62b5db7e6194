adjutant_script_test(packaging.TheManPageHasEveryCommandAndFlag man_page.sh)
adjutant_script_test(packaging.InstalledToAPrefixItRunsFromAnywhere install.sh prefix)
adjutant_script_test(packaging.UnpackedFromThePackageItRunsFromAnywhere install.sh package)
# Each writes the build folder's install manifest.
set_tests_properties(packaging.InstalledToAPrefixItRunsFromAnywhere
                     packaging.UnpackedFromThePackageItRunsFromAnywhere
                     PROPERTIES RESOURCE_LOCK install)
