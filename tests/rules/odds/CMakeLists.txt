adjutant_test(odds rules_support)
