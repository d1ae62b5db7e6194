adjutant_test(addresses api_support)
