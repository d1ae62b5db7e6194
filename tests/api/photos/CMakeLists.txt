adjutant_test(api_photos api_support)
