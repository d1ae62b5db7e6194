adjutant_test(access api_support)
