adjutant_test(journal adjutant_journal PkgConfig::ROCKSDB)
