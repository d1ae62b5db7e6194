adjutant_test(api_luck api_support)
