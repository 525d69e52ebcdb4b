package io.github.dynamicscheduler.sample.alerts;

import io.github.dynamicscheduler.TaskFailedException;
import io.github.dynamicscheduler.TaskListener;
import io.github.dynamicscheduler.TaskStatus;
import org.springframework.stereotype.Component;
import org.springframework.util.ErrorHandler;

@Component
class AlertListener implements ErrorHandler, TaskListener {

    private final AlertSender alertSender;

    AlertListener(AlertSender alertSender) {
        this.alertSender = alertSender;
    }

    @Override
    public void handleError(Throwable error) {
        if (error instanceof TaskFailedException failure && !failure.willRetry()) {
            alertSender.sendAlert(failure.taskId() + " failed: " + failure.getCause());
        }
    }

    @Override
    public void taskOverdue(TaskStatus task) {
        alertSender.sendAlert(task.definition().id() + " is overdue");
    }
}
