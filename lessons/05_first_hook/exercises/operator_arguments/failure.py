CityOperator(task_id="oslo", station="OSL", retries=2)
