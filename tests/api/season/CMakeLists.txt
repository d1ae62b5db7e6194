adjutant_test(season api_support)
