package io.github.dynamicscheduler.sample.alerts;

import io.github.dynamicscheduler.Job;
import io.github.dynamicscheduler.JobContext;
import java.io.IOException;
import org.springframework.stereotype.Component;

/** Always fails. Run the task {@code backup} from the dashboard to see two retries and then an alert. */
@Component("backup")
class BackupJob implements Job {

    @Override
    public void run(JobContext context) throws IOException {
        throw new IOException("The backup disk is full");
    }
}
