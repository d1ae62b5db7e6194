adjutant_test(sheets rules_support)
